package dev.pixexpr.optimizer.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Evaluator;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Rewriter;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Range;
import dev.pixexpr.optimizer.analysis.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds the range analysis, and the passes that trust it, to what a function really computes. */
public final class Soundness {
    private static final PlaneRef SINK = new PlaneRef.Output(0, new PlaneType(SampleType.U32, 1, 1));

    private record Probe(Value value, Range range) {}

    /** Makes a function write each value where it is defined and where it is used, at the column of its probe. */
    private static final class Probes extends Rewriter {
        final List<Probe> list = new ArrayList<>();
        private final Ranges ranges;

        Probes(Kernel function, Ranges ranges) {
            super(function);
            this.ranges = ranges;
        }

        @Override
        protected void visitAll(Region region) {
            region.params().forEach(param -> probe(param, ranges.get(param)));
            for (Inst inst : region.insts()) {
                for (int index = 0; index < inst.operands().size(); index++) {
                    probe(inst.operand(index), ranges.operand(inst, index));
                }
                copy(inst);
                inst.results().forEach(result -> probe(result, ranges.get(result)));
            }
        }

        private void probe(Value value, Range range) {
            Value bits = switch (value.type()) {
                case F32 -> b.apply(Basic.BITS, get(value));
                case BOOL -> b.apply(Basic.SELECT, get(value), b.i32(1), b.i32(0));
                default -> get(value);
            };
            b.perform(new Access.Write(SINK), b.i32(list.size()), bits, bits);
            list.add(new Probe(value, range));
        }
    }

    private Soundness() {}

    /** Checks every value where it is defined and where it is used, in calls with these arguments. */
    static void assertRangesHold(Kernel function, Ranges ranges, int[][] calls) {
        Probes probes = new Probes(function, ranges);
        Evaluator probed = new Evaluator(probes.rewrite());
        for (int[] arguments : calls) {
            var _ = probed.run(
                    (_, index, bits, _) -> {
                        Probe probe = probes.list.get(index);
                        Value value = probe.value();
                        if (!holds(probe.range(), value.type(), bits)) {
                            fail(
                                    "%s (%s) has the bits %#x, outside %s, for %s in%n%s",
                                    value,
                                    value.definition(),
                                    bits,
                                    probe.range(),
                                    Arrays.toString(arguments),
                                    function);
                        }
                        return 0;
                    },
                    arguments);
        }
    }

    /** Runs a pass, checks that these calls give what they gave before, and returns its result. */
    static Kernel checked(Pass<Kernel> pass, Kernel before, int[][] calls) {
        Kernel after = pass.apply(before);
        if (after == before) {
            return after;
        }
        Evaluator expected = new Evaluator(before);
        Evaluator actual = new Evaluator(after);
        for (int[] arguments : calls) {
            assertThat(Arrays.mismatch(actual.call(arguments), expected.call(arguments)))
                    .as(() -> "the first wrong result for %s after %s of%n%s%nwhich gave%n%s"
                            .formatted(Arrays.toString(arguments), pass.name(), before, after))
                    .isEqualTo(-1);
        }
        return after;
    }

    /** Returns whether a range has the value of these bits. */
    public static boolean holds(Range range, Type type, int bits) {
        double number = type == Type.F32 ? Float.intBitsToFloat(bits) : (double) bits;
        if (Double.isNaN(number)) {
            return range.nan();
        }
        double units = Math.scalb(number, range.scale());
        return number >= range.low()
                && number <= range.high()
                && (range.scale() == Range.ANY_SCALE || units == Math.rint(units))
                && (range.negativeZero() || Double.compare(number, -0.0) != 0);
    }
}
