package dev.pixexpr.optimizer.analysis;

import static dev.pixexpr.optimizer.pass.Soundness.holds;
import static org.assertj.core.api.Assertions.fail;

import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Type;
import dev.pixexpr.optimizer.Form;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule, on every range whose ends are where some rule changes its ways. Random functions seldom hit those. */
class RangeRulesTest {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    private static final Map<Type, int[]> EDGES = Map.of(
            Type.F32,
            Stream.of(-INFINITY, -3f, -0.5f, -Float.MIN_VALUE, -0f, 0f, 0.25f, 1f, 2.5f, 0x1p127f, INFINITY, Float.NaN)
                    .mapToInt(Float::floatToIntBits)
                    .toArray(),
            Type.I32,
            new int[] {Integer.MIN_VALUE, -5, -1, 0, 1, 2, 7, 33, 0xFFFF, 0x7F800001, Integer.MAX_VALUE},
            Type.BOOL,
            new int[] {0, 1});

    /** A range, and the places in {@link #EDGES} of the values that it has. */
    private record Span(Range range, int[] members) {}

    static List<Form> forms() {
        return Form.all();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void theResultLiesInTheRange(Form form) {
        Type type = form.op().resultTypes(form.operands()).getFirst();
        int[][][] results = results(form);
        // Three operands have too many combinations, and rules that look less closely.
        int every = form.operands().size() == 3 ? 5 : 1;
        for (List<Span> spans : form.combinations(operand -> spans(operand, operand == Type.BOOL ? 1 : every))) {
            Range a = spans.getFirst().range();
            Range b = spans.get(Math.min(1, spans.size() - 1)).range();
            Range range = form.op() instanceof Basic op
                    ? RangeRules.of(op, a, b, spans.getLast().range())
                    : RangeRules.of((Derived) form.op(), a, b);
            for (int i : members(spans, 0)) {
                for (int j : members(spans, 1)) {
                    for (int k : members(spans, 2)) {
                        if (!holds(range, type, results[i][j][k])) {
                            fail(
                                    "%s gives %s, but the edges %d, %d and %d give %#x",
                                    spans.stream().map(Span::range).toList(), range, i, j, k, results[i][j][k]);
                        }
                    }
                }
            }
        }
    }

    private static int[] members(List<Span> spans, int operand) {
        return operand < spans.size() ? spans.get(operand).members() : new int[1];
    }

    private static int[][][] results(Form form) {
        int[][] values = new int[3][];
        Arrays.setAll(
                values,
                i -> i < form.operands().size() ? EDGES.get(form.operands().get(i)) : new int[1]);
        int[][][] results = new int[values[0].length][values[1].length][values[2].length];
        for (int i = 0; i < values[0].length; i++) {
            for (int j = 0; j < values[1].length; j++) {
                int a = values[0][i];
                int b = values[1][j];
                Arrays.setAll(
                        results[i][j],
                        k -> form.op() instanceof Basic op
                                ? Arithmetic.apply(op, a, b, values[2][k])
                                : Arithmetic.apply((Derived) form.op(), a, b));
            }
        }
        return results;
    }

    private static List<Span> spans(Type type, int every) {
        Builder b = new Builder(new Kernel.Function());
        int[] edges = EDGES.get(type);
        List<Range> single = Arrays.stream(edges)
                .mapToObj(bits -> Range.of(b.constant(type, bits)))
                .toList();
        List<Range> ranges = single.stream()
                .flatMap(one -> single.stream().map(one::union))
                .flatMap(each -> Stream.of(
                        each, new Range(each.low(), each.high(), each.scale(), type == Type.F32, each.negativeZero())))
                .distinct()
                .toList();
        return IntStream.range(0, ranges.size())
                .filter(index -> index % every == 0)
                .mapToObj(ranges::get)
                .map(range -> new Span(
                        range,
                        IntStream.range(0, edges.length)
                                .filter(i -> holds(range, type, edges[i]))
                                .toArray()))
                .toList();
    }
}
