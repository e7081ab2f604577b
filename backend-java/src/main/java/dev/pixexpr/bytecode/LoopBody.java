package dev.pixexpr.bytecode;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Uses;
import dev.pixexpr.optimizer.lanes.LaneOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The vector instructions that are to share one loop. */
final class LoopBody {
    /**
     * HotSpot vectorises only a loop that it unrolls, and unrolls only one of at most 60 nodes. This is a safe share of
     * those for ops, which are a node each, and for array accesses: at 30, some loops already stay scalar.
     */
    private static final int MAX_NODES = 25;

    private static final int ACCESS_NODES = 3;

    private final Uses uses;
    private final List<Inst> insts = new ArrayList<>();

    /** Takes the number of uses that each value has in the whole kernel. */
    LoopBody(Uses uses) {
        this.uses = uses;
    }

    static boolean isArithmetic(Inst inst) {
        return (inst.op() instanceof Basic || inst.op() instanceof StripOp.Intrinsic)
                && inst.result().type().isVector();
    }

    boolean isEmpty() {
        return insts.isEmpty();
    }

    boolean defines(Value value) {
        return insts.contains(value.definition());
    }

    /** Adds an instruction if there is room, as there always is for the first. */
    boolean add(Inst inst) {
        insts.add(inst);
        if (insts.size() > 1 && (slowsOthers(inst) || slowsOthers(insts.getFirst()) || nodes() > MAX_NODES)) {
            insts.removeLast();
            return false;
        }
        return true;
    }

    /** Java rounds only doubles, which halve the lanes of a machine's vector. The others are not vectorised at all. */
    private static boolean slowsOthers(Inst inst) {
        return inst.op() instanceof Basic op
                && switch (op) {
                    case FLOOR, CEIL, RINT, UMULH, UDIV -> true;
                    case SHL, SHR, SAR -> !(source(inst.operand(1)) instanceof LaneOp.Splat);
                    default -> false;
                };
    }

    private int nodes() {
        int accesses = outputs().size();
        for (Value input : inputs()) {
            accesses += source(input) instanceof LaneOp.Splat ? 0 : 1;
        }
        return insts.size() + ACCESS_NODES * accesses;
    }

    /** Returns the results that are used outside the loop. */
    List<Value> outputs() {
        List<Value> outputs = new ArrayList<>();
        for (Inst inst : insts) {
            int inside = 0;
            for (Inst user : insts) {
                inside += Collections.frequency(user.operands(), inst.result());
            }
            if (inside < uses.of(inst.result())) {
                outputs.add(inst.result());
            }
        }
        return outputs;
    }

    /** Returns what {@link #op} takes. It sees through splats and slices, so that these need no array of their own. */
    List<Value> operands() {
        List<Value> operands = new ArrayList<>();
        for (Value input : inputs()) {
            boolean isView = source(input) instanceof LaneOp.Splat || source(input) instanceof StripOp.Slice;
            operands.add(isView ? input.operand(0) : input);
        }
        return operands;
    }

    /** Returns what is equal for two loops just if they have the same {@link #op}. */
    List<Object> shape() {
        List<Object> shape = new ArrayList<>();
        List<Value> values = new ArrayList<>(inputs());
        for (Value input : values) {
            shape.add(input.type());
            shape.add(offset(input));
        }
        for (Inst inst : insts) {
            shape.add(inst.op());
            inst.operands().forEach(operand -> shape.add(values.indexOf(operand)));
            values.add(inst.result());
        }
        outputs().forEach(output -> shape.add(values.indexOf(output)));
        return shape;
    }

    private static int offset(Value input) {
        return switch (source(input)) {
            case LaneOp.Splat _ -> StripOp.Fused.BROADCAST;
            case StripOp.Slice(int offset) -> offset;
            case null, default -> 0;
        };
    }

    StripOp.Fused op() {
        Builder b = new Builder(new Kernel.Function());
        Map<Value, Value> scalars = new HashMap<>();
        List<Integer> offsets = new ArrayList<>();
        for (Value input : inputs()) {
            scalars.put(input, b.parameter(input.type().lane()));
            offsets.add(offset(input));
        }
        for (Inst inst : insts) {
            scalars.put(
                    inst.result(),
                    b.apply(
                            inst.op(),
                            inst.operands().stream().map(scalars::get).toArray(Value[]::new)));
        }
        return new StripOp.Fused(b.build(outputs().stream().map(scalars::get).toArray(Value[]::new)), offsets);
    }

    private Set<Value> inputs() {
        Set<Value> inputs = new LinkedHashSet<>();
        for (Inst inst : insts) {
            inputs.addAll(inst.operands());
        }
        for (Inst inst : insts) {
            inputs.remove(inst.result());
        }
        return inputs;
    }

    private static @Nullable Op source(Value value) {
        Inst definition = value.definition();
        return definition == null ? null : definition.op();
    }
}
