package dev.pixexpr.optimizer.pass;

import static dev.pixexpr.ir.Type.BOOL;
import static dev.pixexpr.ir.Type.F32;
import static dev.pixexpr.ir.Type.I32;

import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Rewriter;
import dev.pixexpr.ir.Samples;
import dev.pixexpr.ir.Sort;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Makes functions of three integers and a float that always end. Most values descend from small integers, as samples
 * do, since nothing is known of what descends from an unbounded float.
 */
final class RandomFunction {
    private static final int MAX_DEPTH = 3;
    private static final List<Type> TYPES = List.of(F32, F32, F32, I32, BOOL);
    private static final List<Integer> INTEGERS = List.of(
            0,
            1,
            -1,
            2,
            3,
            7,
            15,
            16,
            31,
            32,
            127,
            128,
            254,
            255,
            256,
            -255,
            65_535,
            1 << 24,
            0x7F800000,
            Integer.MAX_VALUE,
            Integer.MIN_VALUE);
    private static final List<Float> FLOATS = List.of(
            0f,
            -0f,
            1f,
            -1f,
            0.5f,
            -0.25f,
            1.5f,
            2f,
            3f,
            4f,
            6f,
            -7f,
            16f,
            0.1f,
            128f,
            255f,
            65_535f,
            0x1p-16f,
            0x1p23f,
            0x1p24f,
            -0x1p31f,
            Float.MIN_VALUE,
            Float.MAX_VALUE,
            Float.POSITIVE_INFINITY,
            Float.NEGATIVE_INFINITY,
            Float.NaN);

    private static final List<Form> FORMS = Form.all();

    /** What users' programs are mostly made of. */
    private static final List<Form> COMMON = FORMS.stream()
            .filter(form -> form.op().toString().matches("ADD|SUB|MUL|MIN|MAX|ABS|NEG|LT|LE|EQ|SELECT|FLOOR|REM"))
            .toList();

    private final Random random;
    private final Builder b = new Builder(new Kernel.Function());
    private final List<Value> values = new ArrayList<>();

    RandomFunction(long seed) {
        random = new Random(seed);
    }

    /** Returns the function; its results are all its values that lie outside control flow. */
    Kernel build() {
        for (int i = 0; i < 3; i++) {
            Value parameter = b.parameter(I32);
            Value sample = b.apply(Basic.IAND, parameter, b.i32(pick(List.of(3, 255, 255, 65_535))));
            values.addAll(List.of(parameter, sample, b.apply(Basic.TO_FLOAT, sample)));
        }
        values.addFirst(b.parameter(F32));
        statements(4 + random.nextInt(12), 0);
        return b.build(values.toArray(Value[]::new));
    }

    /** Returns arguments that are often extreme, or equal to a constant of the function. */
    int[] arguments() {
        float real = random.nextBoolean() ? pick(FLOATS) : (float) random.nextGaussian(0, 100);
        return new int[] {integer(), integer(), integer(), Float.floatToIntBits(real)};
    }

    private int integer() {
        return random.nextInt(3) == 0 ? random.nextInt() : pick(INTEGERS);
    }

    private void statements(int count, int depth) {
        for (int i = 0; i < count; i++) {
            List<Value> results = switch (random.nextInt(depth < MAX_DEPTH ? 20 : 17)) {
                case 0 -> b.emit(pick(List.of(Sort.values())), values(List.of(F32, F32, F32)));
                case 1, 2 -> List.of(roundedQuotient());
                case 3 -> List.of(related());
                case 4, 5, 6, 7, 8, 9 -> emit(pick(FORMS));
                case 17, 18 -> branch(depth + 1);
                case 19 -> loop(depth + 1);
                default -> emit(pick(COMMON));
            };
            values.addAll(results);
        }
    }

    private List<Value> emit(Form form) {
        return b.emit(form.op(), values(form.operands()));
    }

    private Value roundedQuotient() {
        Value dividend = random.nextBoolean() ? value(F32) : b.apply(Basic.TO_FLOAT, value(I32));
        Value quotient = b.apply(Basic.DIV, dividend, b.f32((float) pick(List.of(2, 3, 4, 6, 9, 16, 219, 255))));
        if (random.nextBoolean()) {
            return Samples.encode(b, pick(List.of(SampleType.U8, SampleType.U16)), quotient);
        }
        Op rounding = pick(List.of(Basic.FLOOR, Basic.CEIL, Basic.TRUNC, Basic.RINT, Derived.ROUND));
        return b.apply(Basic.TO_INT, b.apply(rounding, quotient));
    }

    /** Returns a distance or a blend, whose operands depend on each other. */
    private Value related() {
        Value x = value(I32);
        Value y = value(I32);
        if (random.nextBoolean()) {
            return b.apply(Basic.ISUB, b.apply(Basic.IMAX, x, y), random.nextBoolean() ? y : b.apply(Basic.IMIN, x, y));
        }
        Value weight = value(I32);
        Value rest = b.apply(Basic.ISUB, b.i32(pick(List.of(3, 255, 256))), weight);
        return b.apply(Basic.IADD, b.apply(Basic.IMUL, x, rest), b.apply(Basic.IMUL, y, weight));
    }

    private List<Value> branch(int depth) {
        List<Type> types = List.of(pick(TYPES), pick(TYPES));
        Supplier<List<Value>> arm = () -> scoped(() -> {
            statements(random.nextInt(4), depth);
            return values(types);
        });
        return b.ifElse(condition(), arm, arm);
    }

    private List<Value> loop(int depth) {
        boolean floatCounter = random.nextBoolean();
        int rounds = random.nextInt(6);
        List<Type> types = List.of(pick(TYPES), pick(TYPES));
        Value start = floatCounter ? b.f32(-2) : b.i32(-2);
        return scoped(() -> b.loop(Rewriter.concat(List.of(start), values(types)), params -> {
            values.addAll(params);
            statements(random.nextInt(3), depth);
            Value counter = params.getFirst();
            Value more = floatCounter
                    ? b.apply(Basic.LT, counter, b.f32((float) (rounds - 2)))
                    : b.apply(Basic.ILT, counter, b.i32(rounds - 2));
            Value goOn = random.nextBoolean() ? more : b.apply(Basic.AND, more, condition());
            return new Builder.LoopTest(goOn, Rewriter.concat(params, List.of(value(F32))), () -> {
                statements(random.nextInt(4), depth);
                Value next = floatCounter
                        ? b.apply(Basic.ADD, counter, b.f32(pick(List.of(1f, 0.5f))))
                        : b.apply(Basic.IADD, counter, b.i32(1));
                return List.of(next, carried(params.get(1)), carried(params.get(2)));
            });
        }));
    }

    /** Returns the next value of a parameter, which often adds to it, or to what an inner loop has made of it. */
    private Value carried(Value param) {
        if (param.type() == BOOL || random.nextBoolean()) {
            return value(param.type());
        }
        List<Basic> ops = param.type() == F32 ? List.of(Basic.ADD, Basic.SUB) : List.of(Basic.IADD, Basic.ISUB);
        Value term = value(param.type());
        UnaryOperator<Value> add = sum -> b.apply(pick(ops), sum, term);
        return switch (random.nextInt(4)) {
            case 0 -> b.apply(Basic.SELECT, condition(), add.apply(param), param);
            case 1 ->
                b.ifElse(condition(), () -> List.of(add.apply(param)), () -> List.of(add.apply(add.apply(param))))
                        .getFirst();
            case 2 ->
                b.loop(
                                List.of(b.i32(0), param),
                                inner -> new Builder.LoopTest(
                                        b.apply(Basic.ILT, inner.getFirst(), b.i32(3)),
                                        List.of(add.apply(inner.getLast())),
                                        () -> List.of(
                                                b.apply(Basic.IADD, inner.getFirst(), b.i32(1)),
                                                add.apply(inner.getLast()))))
                        .getFirst();
            default -> add.apply(param);
        };
    }

    private Value condition() {
        return switch (random.nextInt(8)) {
            case 0 -> b.apply(Basic.NOT, condition());
            case 1 -> b.apply(pick(List.of(Basic.AND, Basic.OR)), condition(), condition());
            case 2 -> value(BOOL);
            case 3, 4 -> b.apply(pick(List.of(Basic.ILT, Basic.IEQ)), value(I32), value(I32));
            default -> b.apply(pick(List.of(Basic.LT, Basic.LE, Basic.EQ)), value(F32), value(F32));
        };
    }

    private List<Value> scoped(Supplier<List<Value>> code) {
        int outside = values.size();
        List<Value> results = code.get();
        values.subList(outside, values.size()).clear();
        return results;
    }

    private List<Value> values(List<Type> types) {
        return types.stream().map(this::value).toList();
    }

    /** Prefers recent values, which makes chains. */
    private Value value(Type type) {
        List<Value> known =
                values.stream().filter(value -> value.type() == type).toList();
        if (!known.isEmpty() && random.nextInt(4) > 0) {
            return known.get((int) (Math.sqrt(random.nextDouble()) * known.size()));
        }
        return type == F32 ? b.f32(pick(FLOATS)) : type == I32 ? b.i32(pick(INTEGERS)) : b.bool(random.nextBoolean());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
