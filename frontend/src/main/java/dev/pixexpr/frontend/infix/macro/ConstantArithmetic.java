package dev.pixexpr.frontend.infix.macro;

import dev.pixexpr.frontend.infix.text.InfixOperator;
import org.jspecify.annotations.Nullable;

/** The preprocessor's operators, on {@link Long} and {@link Double} values. Null stands for "not constant". */
final class ConstantArithmetic {
    private ConstantArithmetic() {}

    static boolean isTrue(Number value) {
        return value.doubleValue() != 0;
    }

    static Number truth(boolean value) {
        return value ? 1L : 0L;
    }

    /** Applies an operator. A unary one takes {@code b}. */
    static @Nullable Number apply(InfixOperator operator, Number a, Number b) {
        boolean integers = a instanceof Long && b instanceof Long;
        long i = a.longValue();
        long j = b.longValue();
        double x = a.doubleValue();
        double y = b.doubleValue();
        return switch (operator) {
            case OR -> truth(isTrue(a) || isTrue(b));
            case AND -> truth(isTrue(a) && isTrue(b));
            case NOT -> truth(!isTrue(b));
            case BIT_OR -> integer(rounded(a) | rounded(b));
            case BIT_XOR -> integer(rounded(a) ^ rounded(b));
            case BIT_AND -> integer(rounded(a) & rounded(b));
            case BIT_NOT -> integer(~rounded(b));
            case EQUAL -> truth(integers ? i == j : x == y);
            case NOT_EQUAL -> truth(integers ? i != j : x != y);
            case LESS -> truth(integers ? i < j : x < y);
            case LESS_EQUAL -> truth(integers ? i <= j : x <= y);
            case GREATER -> truth(integers ? i > j : x > y);
            case GREATER_EQUAL -> truth(integers ? i >= j : x >= y);
            case ADD -> integers ? integer(i + j) : real(x + y);
            case SUBTRACT -> integers ? integer(i - j) : real(x - y);
            case MULTIPLY -> integers ? integer(i * j) : real(x * y);
            case DIVIDE -> integers && j != 0 ? integer(i / j) : real(x / y);
            case REMAINDER -> integers && j != 0 ? integer(i % j) : null;
            case POWER -> real(StrictMath.pow(x, y));
            case NEGATE -> b instanceof Long ? integer(-j) : real(-y);
            case IDENTITY -> b;
        };
    }

    private static Number integer(long value) {
        return value;
    }

    private static @Nullable Number real(double value) {
        return Double.isFinite(value) ? Double.valueOf(value) : null;
    }

    /** Rounds ties away from zero. */
    private static long rounded(Number value) {
        if (value instanceof Long whole) {
            return whole;
        }
        long magnitude = Math.round(Math.abs(value.doubleValue()));
        return value.doubleValue() < 0 ? -magnitude : magnitude;
    }
}
