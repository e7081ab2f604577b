package dev.pixexpr.optimizer.pass;

import static dev.pixexpr.ir.Basic.ABS;
import static dev.pixexpr.ir.Basic.ADD;
import static dev.pixexpr.ir.Basic.AND;
import static dev.pixexpr.ir.Basic.BITS;
import static dev.pixexpr.ir.Basic.CEIL;
import static dev.pixexpr.ir.Basic.DIV;
import static dev.pixexpr.ir.Basic.FLOOR;
import static dev.pixexpr.ir.Basic.FROM_BITS;
import static dev.pixexpr.ir.Basic.IADD;
import static dev.pixexpr.ir.Basic.IAND;
import static dev.pixexpr.ir.Basic.IEQ;
import static dev.pixexpr.ir.Basic.ILT;
import static dev.pixexpr.ir.Basic.IMAX;
import static dev.pixexpr.ir.Basic.IMIN;
import static dev.pixexpr.ir.Basic.IMUL;
import static dev.pixexpr.ir.Basic.ISUB;
import static dev.pixexpr.ir.Basic.LE;
import static dev.pixexpr.ir.Basic.LT;
import static dev.pixexpr.ir.Basic.MAX;
import static dev.pixexpr.ir.Basic.MIN;
import static dev.pixexpr.ir.Basic.MUL;
import static dev.pixexpr.ir.Basic.NEG;
import static dev.pixexpr.ir.Basic.NOT;
import static dev.pixexpr.ir.Basic.OR;
import static dev.pixexpr.ir.Basic.RINT;
import static dev.pixexpr.ir.Basic.SELECT;
import static dev.pixexpr.ir.Basic.TO_FLOAT;
import static dev.pixexpr.ir.Basic.TO_INT;
import static dev.pixexpr.ir.Basic.TRUNC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.Form;
import dev.pixexpr.optimizer.analysis.Ranges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each pattern that a rewrite looks for, beside those that differ from it in one part. Random functions seldom have
 * either.
 */
class NearMissesTest {
    private static final float[] FLOATS = {
        0f, -0f, 1f, -1f, 0.5f, 2.5f, -7.25f, Float.MIN_VALUE, 0x1p127f, Float.NEGATIVE_INFINITY, Float.NaN
    };
    private static final int[] INTEGERS = {0, 1, 2, 3, 6, -1, -6, 255, 0x7F800001, Integer.MIN_VALUE, Integer.MAX_VALUE
    };

    /** Every pair of floats, and beside it a pair of integers. */
    private static final int[][] CALLS = IntStream.range(0, FLOATS.length * FLOATS.length)
            .mapToObj(call -> new int[] {
                Float.floatToIntBits(FLOATS[call % FLOATS.length]),
                Float.floatToIntBits(FLOATS[call / FLOATS.length]),
                INTEGERS[call % FLOATS.length],
                INTEGERS[call / FLOATS.length]
            })
            .toArray(int[][]::new);

    private final Builder b = new Builder(new Kernel.Function());
    private final Value x = b.parameter(Type.F32);
    private final Value y = b.parameter(Type.F32);
    private final Value i = b.parameter(Type.I32);
    private final Value j = b.parameter(Type.I32);
    private final Value less = b.apply(LT, x, y);
    private final Value small = b.apply(IAND, i, b.i32(3));
    private final List<Value> results = new ArrayList<>();

    static List<Form> forms() {
        return Form.all().stream().filter(form -> form.op() != Basic.FMA).toList();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void anOpOnEachShapeOfOperand(Form form) {
        int most = form.operands().size() == 3 || form.op() instanceof Derived ? 9 : Integer.MAX_VALUE;
        for (List<Value> operands :
                form.combinations(type -> shapes(type).limit(most).toList())) {
            results.add(b.emit(form.op(), operands).getFirst());
        }
        Kernel function = build(CALLS);
        var _ = checked(Simplify::run, function, CALLS);
        var _ = checked(DeduceIntegers::run, function, CALLS);
    }

    private Stream<Value> shapes(Type type) {
        Value few = b.apply(TO_FLOAT, small);
        return switch (type) {
            case F32 ->
                Stream.of(
                        x,
                        y,
                        b.f32(2),
                        b.f32(1),
                        b.f32(-0f),
                        few,
                        b.apply(SELECT, less, b.f32(1), b.f32(0)),
                        b.apply(SELECT, less, x, b.f32(1)),
                        b.apply(MUL, few, b.f32(-0.25f)),
                        b.apply(SELECT, less, b.f32(1), x),
                        b.apply(NEG, x),
                        b.apply(ABS, y),
                        b.apply(TRUNC, x),
                        b.apply(NEG, few),
                        b.apply(TO_FLOAT, j),
                        b.apply(FROM_BITS, j),
                        b.apply(MIN, few, b.f32(0)),
                        b.f32(0),
                        b.f32(-1),
                        b.f32(3),
                        b.f32(0x1p127f),
                        b.f32(Float.NaN));
            case I32 ->
                Stream.of(
                        i,
                        j,
                        small,
                        b.i32(0),
                        b.i32(1),
                        b.i32(6),
                        b.apply(SELECT, less, b.i32(5), b.i32(-2)),
                        b.apply(SELECT, less, i, b.i32(1)),
                        b.apply(IADD, small, b.i32(-1)),
                        b.apply(IAND, j, b.i32(7)),
                        b.apply(IMIN, i, b.i32(2)),
                        b.apply(IMAX, j, b.i32(0)),
                        b.apply(Basic.IOR, i, b.i32(2)),
                        b.apply(IMUL, j, b.i32(3)),
                        b.apply(BITS, x),
                        b.apply(TO_INT, y),
                        b.i32(-1),
                        b.i32(3),
                        b.i32(4),
                        b.i32(32),
                        b.i32(Integer.MIN_VALUE));
            default ->
                Stream.of(
                        less,
                        b.apply(LT, y, x),
                        b.apply(NOT, less),
                        b.apply(ILT, i, j),
                        b.apply(ILT, j, i),
                        b.apply(LT, x, few),
                        b.bool(true),
                        b.bool(false));
        };
    }

    @Test
    void distancesAndBlends() {
        List<Value> samples =
                List.of(small, b.apply(IAND, j, b.i32(255)), b.apply(IADD, b.apply(IAND, j, b.i32(7)), b.i32(-2)));
        for (List<Value> v :
                new Form(ISUB, List.of(Type.I32, Type.I32, Type.I32, Type.I32)).combinations(_ -> samples)) {
            Value larger = b.apply(IMAX, v.get(0), v.get(1));
            results.add(b.apply(ISUB, larger, v.get(2)));
            results.add(b.apply(ISUB, larger, b.apply(IMIN, v.get(2), v.get(3))));
            results.add(b.apply(ISUB, b.apply(IMIN, v.get(0), v.get(1)), b.apply(IMIN, v.get(2), v.get(3))));
            results.add(b.apply(IMUL, v.get(0), v.get(1)));
            for (Value total : List.of(b.i32(3), b.i32(255), small)) {
                Value rest = b.apply(ISUB, total, v.get(1));
                results.add(b.apply(IADD, b.apply(IMUL, v.get(0), rest), b.apply(IMUL, v.get(2), v.get(3))));
                results.add(b.apply(IADD, b.apply(IMUL, v.get(2), v.get(3)), b.apply(IMUL, rest, v.get(0))));
            }
        }
        var _ = checked(Simplify::run, build(CALLS), CALLS);
    }

    @Test
    void whatAConditionTellsItsArms() {
        Value few = b.apply(TO_FLOAT, small);
        Value bounded = b.apply(ADD, b.apply(MIN, b.apply(ABS, y), b.f32(2)), b.apply(MUL, x, b.f32(0)));
        List<Value> compared = List.of(x, few, bounded, i, small);
        List<Value> tests = List.of(
                b.apply(LT, x, few),
                b.apply(LE, few, x),
                b.apply(LT, few, bounded),
                b.apply(LE, bounded, b.f32(1)),
                b.apply(LT, b.f32(1), few),
                b.apply(ILT, i, small),
                b.apply(IEQ, small, b.i32(2)),
                b.apply(IEQ, i, small));
        for (Value p : tests) {
            for (Value q : tests) {
                Stream.of(
                                p,
                                b.apply(NOT, p),
                                b.apply(AND, p, q),
                                b.apply(OR, p, q),
                                either(p, q, b.bool(false)),
                                either(p, q, b.bool(true)),
                                either(p, b.bool(false), q),
                                either(p, b.bool(true), q))
                        .forEach(condition -> results.addAll(
                                b.ifElse(condition, () -> uses(compared, condition), () -> uses(compared, condition))));
            }
        }
        var _ = checked(Simplify::run, build(CALLS), CALLS);
    }

    private Value either(Value condition, Value then, Value otherwise) {
        return b.ifElse(condition, () -> List.of(then), () -> List.of(otherwise))
                .getFirst();
    }

    /** The checks see a value's range at each instruction that takes it. */
    private List<Value> uses(List<Value> values, Value condition) {
        return values.stream()
                .map(value -> b.apply(SELECT, condition, value, b.constant(value.type(), 0)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(floats = {1, 2, 3, 4, 6, 2.5f, 255, 256, 65_536, -2})
    void roundedQuotients(float divisor) {
        for (int[] ends : new int[][] {{0, 255}, {-255, 255}, {-1, 65_535}, {-32_768, 32_767}, {0, 1 << 24}}) {
            Value held = b.apply(IMIN, b.apply(IMAX, i, b.i32(ends[0])), b.i32(ends[1]));
            for (Value dividend : List.of(held, b.apply(IMUL, held, b.i32(3)), b.apply(IMUL, held, b.i32(-3)))) {
                Value whole = b.apply(TO_FLOAT, dividend);
                Value q = Peephole.apply(b, DIV, whole, b.f32(divisor));
                for (Value value : List.of(
                        q,
                        b.apply(MAX, q, b.f32(0)),
                        b.apply(MAX, q, b.f32(-1.5f)),
                        b.apply(MIN, q, b.f32(2.5f)),
                        b.apply(MIN, b.apply(MAX, q, b.f32(1.5f)), whole),
                        b.apply(SELECT, b.apply(IEQ, small, b.i32(1)), b.f32(-2.5f), q))) {
                    results.add(b.apply(TO_INT, value));
                    for (Op rounding : List.of(FLOOR, CEIL, RINT, Derived.ROUND)) {
                        results.add(b.apply(TO_INT, b.apply(rounding, value)));
                    }
                }
            }
        }
        int[][] calls = IntStream.of(-32_758, -246, 0, 128, 246, 32_758, 65_526, (1 << 24) - 9)
                .flatMap(middle -> IntStream.rangeClosed(middle - 9, middle + 9))
                .mapToObj(n -> new int[] {0, 0, n, 0})
                .toArray(int[][]::new);
        Kernel after = checked(RoundInIntegers::run, build(calls), calls);
        if (divisor >= 2 && divisor <= 256 && divisor % 1 == 0) {
            assertThat(after.body().results())
                    .filteredOn(result -> !result.is(TO_INT))
                    .hasSizeGreaterThan(results.size() / 5);
        }
    }

    private Kernel build(int[][] calls) {
        Kernel function = b.build(results.toArray(Value[]::new));
        Soundness.assertRangesHold(function, Ranges.of(function), calls);
        return function;
    }

    private static Kernel checked(UnaryOperator<Kernel> pass, Kernel function, int[][] calls) {
        return Soundness.checked(new Pass<>("the pass", _ -> true, pass), function, calls);
    }
}
