package dev.pixexpr.frontend.infix.text;

import org.jspecify.annotations.Nullable;

/** The unary and binary operators, which mean one thing to the parser and to the preprocessor's constants. */
public enum InfixOperator {
    OR(1),
    AND(2),
    BIT_OR(3),
    BIT_XOR(4),
    BIT_AND(5),
    EQUAL(6),
    NOT_EQUAL(6),
    LESS(7),
    LESS_EQUAL(7),
    GREATER(7),
    GREATER_EQUAL(7),
    ADD(8),
    SUBTRACT(8),
    MULTIPLY(9),
    DIVIDE(9),
    REMAINDER(9),
    POWER(10),
    NEGATE(11),
    IDENTITY(11),
    NOT(11),
    BIT_NOT(11);

    private final int precedence;

    InfixOperator(int precedence) {
        this.precedence = precedence;
    }

    /** Returns what a token means between two operands. */
    public static @Nullable InfixOperator binary(Kind kind) {
        return switch (kind) {
            case OR -> OR;
            case AND -> AND;
            case BIT_OR -> BIT_OR;
            case BIT_XOR -> BIT_XOR;
            case BIT_AND -> BIT_AND;
            case EQUAL -> EQUAL;
            case NOT_EQUAL -> NOT_EQUAL;
            case LESS -> LESS;
            case LESS_EQUAL -> LESS_EQUAL;
            case GREATER -> GREATER;
            case GREATER_EQUAL -> GREATER_EQUAL;
            case PLUS -> ADD;
            case MINUS -> SUBTRACT;
            case TIMES -> MULTIPLY;
            case DIVIDE -> DIVIDE;
            case REMAINDER -> REMAINDER;
            case POWER -> POWER;
            default -> null;
        };
    }

    /** Returns what a token means in front of an operand. */
    public static @Nullable InfixOperator unary(Kind kind) {
        return switch (kind) {
            case MINUS -> NEGATE;
            case PLUS -> IDENTITY;
            case NOT -> NOT;
            case BIT_NOT -> BIT_NOT;
            default -> null;
        };
    }

    /** Returns the operator of {@code +=} and its like. */
    public static @Nullable InfixOperator compound(Kind kind) {
        return switch (kind) {
            case PLUS_ASSIGN -> ADD;
            case MINUS_ASSIGN -> SUBTRACT;
            case TIMES_ASSIGN -> MULTIPLY;
            case DIVIDE_ASSIGN -> DIVIDE;
            default -> null;
        };
    }

    /** Returns whether this takes the operand that stands between it and the binary operator that comes next. */
    public boolean bindsBefore(InfixOperator next) {
        return precedence > next.precedence || (precedence == next.precedence && next != POWER);
    }
}
