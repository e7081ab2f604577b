package dev.pixexpr.llvm.emit;

import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Region;
import dev.pixexpr.llvm.bindings.CodeGenerator.Effort;
import dev.pixexpr.llvm.isa.Isa;
import dev.pixexpr.optimizer.analysis.Cost;
import dev.pixexpr.optimizer.lanes.LaneKernel;
import dev.pixexpr.optimizer.lanes.LaneOp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The LLVM IR of a program, as text: a function for each kernel, and those that they call. Text crosses into LLVM in
 * one call, where its builder would take one for each instruction, and it holds nothing that a user wrote.
 */
public final class ModuleWriter {
    /** The {@link #size} up to which code is generated with care. LLVM's time for that grows faster than the code. */
    static final int OPTIMISED_LIMIT = 8_000;

    /** How many kernels of that size a module may have, and what an empty one counts as. */
    private static final long OPTIMISED_KERNELS = 12;

    private static final int KERNEL_SIZE = 200;

    /** The {@link #size} of a module up to which the loops of its frame kernels are vectorised, which may multiply it. */
    private static final int LOOPS_LIMIT = 3_000;

    private final Machine machine;
    private final boolean optimised;
    private final boolean hasScalarLoops;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> defined = new HashSet<>();
    private final List<Integer> constants = new ArrayList<>();
    private final StringBuilder kernels = new StringBuilder();
    private final StringBuilder support = new StringBuilder();

    /** Translates some kernels. */
    public ModuleWriter(Machine machine, List<LaneKernel> code) {
        this.machine = machine;
        LongSummaryStatistics sizes = code.stream()
                .mapToLong(kernel -> KERNEL_SIZE + size(kernel.code().body(), kernel.lanes()))
                .summaryStatistics();
        optimised = !machine.hasty()
                && sizes.getMax() <= OPTIMISED_LIMIT
                && sizes.getSum() <= OPTIMISED_KERNELS * OPTIMISED_LIMIT;
        hasScalarLoops = sizes.getSum() <= LOOPS_LIMIT
                && code.stream()
                        .anyMatch(kernel -> kernel.source().kind() instanceof Kernel.Frame
                                && Cost.loops(kernel.code().body()));
        for (LaneKernel kernel : code) {
            BlockLayout layout = new BlockLayout("pixexpr_kernel" + entries.size(), kernel, optimised);
            kernels.append(FunctionWriter.kernel(this, layout));
            entries.add(layout.entry());
        }
    }

    /** Estimates the machine instructions, and counts more for those that make blocks. */
    private static long size(Region region, int lanes) {
        long size = 0;
        for (Inst inst : region.insts()) {
            size += switch (inst.op()) {
                case Control _ ->
                    8
                            + inst.results().size()
                            + inst.operands().size()
                            + inst.regions().stream()
                                    .mapToLong(inner -> size(inner, lanes))
                                    .sum();
                case LaneOp.Gather _,
                        LaneOp.GatherPair _,
                        LaneOp.LookUp _,
                        LaneOp.Permute _,
                        LaneOp.GatherWords _,
                        LaneOp.GetElement _ -> inst.operands().getLast().type().isVector() ? 2 * lanes : 1;
                case LaneOp.Window _, LaneOp.Scatter _, LaneOp.SetElement _, Derived _ -> 8;
                default -> 1;
            };
        }
        return size;
    }

    Isa isa() {
        return machine.isa();
    }

    Machine machine() {
        return machine;
    }

    /** Returns whether the module is small enough for LLVM to take care over it. */
    boolean isOptimised() {
        return optimised;
    }

    /** Returns how much of LLVM the module is worth. */
    public Effort effort() {
        return !optimised ? Effort.LOW : hasScalarLoops ? Effort.LOOPS : Effort.USUAL;
    }

    /** Returns how each kernel is called. */
    public List<Entry> entries() {
        return entries;
    }

    /** Adds four bytes to the module's table of constants, and returns their address. */
    String table(int bits) {
        constants.add(bits);
        return "getelementptr (i32, ptr @constants, i64 " + (constants.size() - 1) + ")";
    }

    /** Returns a function's name, after adding its declaration or definition if the module lacks it. */
    String require(String name, Supplier<String> text) {
        if (defined.add(name)) {
            String function = text.get();
            support.append(function).append('\n');
        }
        return name;
    }

    /** Returns the module. It names no target, which the code generator is told. */
    public String text() {
        String table = constants.isEmpty()
                ? ""
                : constants.stream()
                        .map(bits -> "i32 " + bits)
                        .collect(Collectors.joining(
                                ", ", "@constants = private constant [" + constants.size() + " x i32] [", "]\n\n"));
        return table + kernels + support + """

                attributes #0 = { nounwind "prefer-vector-width"="512" "probe-stack"="inline-asm" }
                !0 = !{!"branch_weights", i32 100, i32 1}
                """;
    }
}
