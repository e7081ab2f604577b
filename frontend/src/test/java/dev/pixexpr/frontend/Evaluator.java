package dev.pixexpr.frontend;

import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Runs control flow and basic arithmetic for one pixel. The real interpreter is built after this module. */
public final class Evaluator {
    /**
     * What a run did.
     *
     * @param stores the bits of each store, in order
     * @param failed whether a check ended it
     */
    public record Trace(List<Integer> stores, boolean failed) {}

    private final int[] values;
    private final int sample;
    private final List<Integer> stores = new ArrayList<>();
    private boolean failed;

    private Evaluator(Kernel kernel, int sample) {
        this.sample = sample;
        values = new int[kernel.valueCount()];
        kernel.constants().forEach(constant -> values[constant.id()] = constant.bits());
    }

    /** Runs a kernel at position 0, 0 of planes whose samples all have these bits. */
    public static Trace run(Kernel kernel, int sample) {
        Evaluator evaluator = new Evaluator(kernel, sample);
        var _ = evaluator.run(kernel.body());
        return new Trace(evaluator.stores, evaluator.failed);
    }

    /** Returns how deep the control flow of a region nests. */
    public static int depth(Region region) {
        return region.insts().stream()
                .flatMap(inst -> inst.regions().stream())
                .mapToInt(inner -> 1 + depth(inner))
                .max()
                .orElse(0);
    }

    private int[] run(Region region) {
        for (Inst inst : region.insts()) {
            if (!failed) {
                set(inst.results(), results(inst, get(inst.operands())), inst.op() == Control.LOOP ? 1 : 0);
            }
        }
        return get(region.results());
    }

    private int[] results(Inst inst, int[] v) {
        switch (inst.op()) {
            case Control.IF -> {
                return run(inst.region(v[0] != 0 ? 0 : 1));
            }
            case Control.LOOP -> {
                return loop(inst, v);
            }
            case Basic op -> {
                return new int[] {Arithmetic.apply(op, v[0], v.length > 1 ? v[1] : 0, v.length > 2 ? v[2] : 0)};
            }
            case Access.Store _ -> stores.add(v[0]);
            case Access.Check _ -> failed = v[0] == 0;
            case Access.Read _, Access.Position _ -> {}
            default -> throw new IllegalArgumentException("the tests do not need " + inst);
        }
        return new int[] {inst.op() instanceof Access.Read ? sample : 0};
    }

    private int[] loop(Inst inst, int[] initial) {
        set(inst.region(0).params(), initial, 0);
        int[] head = run(inst.region(0));
        while (head[0] != 0 && !failed) {
            set(inst.region(0).params(), run(inst.region(1)), 0);
            head = run(inst.region(0));
        }
        return head;
    }

    private int[] get(List<Value> sources) {
        return sources.stream().mapToInt(value -> values[value.id()]).toArray();
    }

    private void set(List<Value> targets, int[] bits, int skipped) {
        for (int i = 0; i < targets.size(); i++) {
            values[targets.get(i).id()] = bits[i + skipped];
        }
    }
}
