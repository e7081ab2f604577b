package dev.pixexpr.frontend.flow;

import java.util.List;

/** One thing that a block does. Its temps are constants or belong to the same block. */
sealed interface Step {
    /** Builds instructions. */
    record Compute(FlowGraph.Code code, List<Temp> operands, List<Temp> results) implements Step {}

    /** Reads a slot. */
    record Load(Slot slot, Temp result) implements Step {}

    /** Assigns a slot. */
    record Store(Slot slot, Temp value) implements Step {}

    /** Demands that every path to here has assigned the slot. */
    record Require(Slot slot, Runnable report) implements Step {}
}
