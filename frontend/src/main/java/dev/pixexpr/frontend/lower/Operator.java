package dev.pixexpr.frontend.lower;

import dev.pixexpr.frontend.flow.FlowGraph.Formula;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Value;

/** The language's functions from floats to a float. Tests give 1 or 0. */
public enum Operator {
    ADD(2, Basic.ADD),
    SUBTRACT(2, Basic.SUB),
    MULTIPLY(2, Basic.MUL),
    DIVIDE(2, Basic.DIV),
    REMAINDER(2, Derived.REM),
    POW(2, Derived.POW),
    FMA(3, Basic.FMA),
    NEG(1, Basic.NEG),
    ABS(1, Basic.ABS),
    SQRT(1, (b, v) -> b.apply(Basic.SQRT, b.apply(Basic.MAX, v[0], b.f32(0)))),
    SGN(1, (b, v) -> {
        Value below = b.apply(Basic.SELECT, b.apply(Basic.LT, v[0], b.f32(0)), b.f32(-1), b.f32(0));
        return b.apply(Basic.SELECT, positive(b, v[0]), b.f32(1), below);
    }),
    COPYSIGN(2, Derived.COPYSIGN),
    FLOOR(1, Basic.FLOOR),
    CEIL(1, Basic.CEIL),
    TRUNC(1, Basic.TRUNC),
    ROUND(1, Derived.ROUND),
    EXP(1, Derived.EXP),
    EXP2(1, Derived.EXP2),
    LOG(1, Derived.LOG),
    LOG2(1, Derived.LOG2),
    LOG10(1, Derived.LOG10),
    SIN(1, Derived.SIN),
    COS(1, Derived.COS),
    TAN(1, Derived.TAN),
    ASIN(1, Derived.ASIN),
    ACOS(1, Derived.ACOS),
    ATAN(1, Derived.ATAN),
    ATAN2(2, Derived.ATAN2),
    SINH(1, Derived.SINH),
    COSH(1, Derived.COSH),
    TANH(1, Derived.TANH),
    MAX(2, Basic.MAX),
    MIN(2, Basic.MIN),
    CLAMP(3, (b, v) -> b.apply(Basic.MIN, b.apply(Basic.MAX, v[0], v[1]), v[2])),
    LERP(3, (b, v) -> {
        Value first = b.apply(Basic.MUL, v[0], b.apply(Basic.SUB, b.f32(1), v[2]));
        return b.apply(Basic.ADD, first, b.apply(Basic.MUL, v[1], v[2]));
    }),
    GREATER(2, (b, v) -> number(b, b.apply(Basic.LT, v[1], v[0]))),
    LESS(2, (b, v) -> number(b, b.apply(Basic.LT, v))),
    AT_LEAST(2, (b, v) -> number(b, b.apply(Basic.LE, v[1], v[0]))),
    AT_MOST(2, (b, v) -> number(b, b.apply(Basic.LE, v))),
    EQUAL(2, (b, v) -> number(b, b.apply(Basic.EQ, v))),
    UNEQUAL(2, (b, v) -> number(b, b.apply(Basic.NOT, b.apply(Basic.EQ, v)))),
    /** This and the next four take what is above 0 as true, as postfix does. */
    AND(2, (b, v) -> logic(b, Basic.AND, v)),
    OR(2, (b, v) -> logic(b, Basic.OR, v)),
    XOR(2, (b, v) -> logic(b, Basic.XOR, v)),
    NOT(1, (b, v) -> number(b, b.apply(Basic.NOT, positive(b, v[0])))),
    CHOOSE(3, (b, v) -> b.apply(Basic.SELECT, positive(b, v[0]), v[1], v[2])),
    BITAND(2, (b, v) -> bitwise(b, Basic.IAND, v[0], v[1])),
    BITOR(2, (b, v) -> bitwise(b, Basic.IOR, v[0], v[1])),
    BITXOR(2, (b, v) -> bitwise(b, Basic.IXOR, v[0], v[1])),
    BITNOT(1, (b, v) -> b.apply(Basic.TO_FLOAT, b.apply(Basic.IXOR, nearest(b, v[0]), b.i32(-1))));

    private final int arity;

    @SuppressWarnings("ImmutableEnumChecker") // The formulas have no state.
    final Formula formula;

    Operator(int arity, Op op) {
        this(arity, (b, v) -> b.apply(op, v));
    }

    Operator(int arity, Formula formula) {
        this.arity = arity;
        this.formula = formula;
    }

    /** Returns the number of operands. */
    public int arity() {
        return arity;
    }

    static Value positive(Builder b, Value number) {
        return b.apply(Basic.LT, b.f32(0), number);
    }

    /** Converts to an integer, with ties to even. */
    static Value nearest(Builder b, Value number) {
        return b.apply(Basic.TO_INT, b.apply(Basic.RINT, number));
    }

    static Value number(Builder b, Value truth) {
        return b.apply(Basic.SELECT, truth, b.f32(1), b.f32(0));
    }

    private static Value logic(Builder b, Basic op, Value[] operands) {
        return number(b, b.apply(op, positive(b, operands[0]), positive(b, operands[1])));
    }

    private static Value bitwise(Builder b, Basic op, Value left, Value right) {
        return b.apply(Basic.TO_FLOAT, b.apply(op, nearest(b, left), nearest(b, right)));
    }
}
