package dev.pixexpr.ir;

import static dev.pixexpr.ir.Type.BOOL;
import static dev.pixexpr.ir.Type.F32;
import static dev.pixexpr.ir.Type.I32;

import java.util.List;

/** The arithmetic that every backend implements, exactly as {@link Arithmetic} defines it. */
public enum Basic implements Op {
    ADD(F32, F32, F32),
    SUB(F32, F32, F32),
    MUL(F32, F32, F32),
    DIV(F32, F32, F32),
    /** {@code a * b + c}, rounded once. */
    FMA(F32, F32, F32, F32),
    NEG(F32, F32),
    ABS(F32, F32),
    /** IEEE's root: NaN below zero, and -0 for -0. */
    SQRT(F32, F32),
    /** {@code a < b ? a : b}, so not commutative. */
    MIN(F32, F32, F32),
    /** {@code a > b ? a : b}, so not commutative. */
    MAX(F32, F32, F32),
    FLOOR(F32, F32),
    CEIL(F32, F32),
    TRUNC(F32, F32),
    /** The nearest integral value, ties to even. */
    RINT(F32, F32),
    LT(BOOL, F32, F32),
    LE(BOOL, F32, F32),
    EQ(BOOL, F32, F32),

    IADD(I32, I32, I32),
    ISUB(I32, I32, I32),
    IMUL(I32, I32, I32),
    /** The high half of the unsigned product. */
    UMULH(I32, I32, I32),
    /** The unsigned quotient; 0 if the divisor is 0. */
    UDIV(I32, I32, I32),
    IMIN(I32, I32, I32),
    IMAX(I32, I32, I32),
    IAND(I32, I32, I32),
    IOR(I32, I32, I32),
    IXOR(I32, I32, I32),
    /** Shifts use the low five bits of the count. */
    SHL(I32, I32, I32),
    /** Shifts zeros in. */
    SHR(I32, I32, I32),
    /** Shifts the sign in. */
    SAR(I32, I32, I32),
    ILT(BOOL, I32, I32),
    ULT(BOOL, I32, I32),
    IEQ(BOOL, I32, I32),

    AND(BOOL, BOOL, BOOL),
    OR(BOOL, BOOL, BOOL),
    XOR(BOOL, BOOL, BOOL),
    NOT(BOOL, BOOL),
    /** {@code a ? b : c}, for arms of any one type. */
    SELECT(F32, BOOL, F32, F32),

    /** Truncates toward zero and saturates; NaN gives 0. */
    TO_INT(I32, F32),
    /** Rounds a signed integer to nearest even. */
    TO_FLOAT(F32, I32),
    /** The encoding of a float; every NaN gives 0x7FC00000. */
    BITS(I32, F32),
    FROM_BITS(F32, I32);

    @SuppressWarnings("ImmutableEnumChecker") // Its lists are unmodifiable.
    private final Signature signature;

    Basic(Type result, Type... operands) {
        signature = Signature.of(result, operands);
    }

    @Override
    public List<Type> resultTypes(List<Type> operands) {
        if (this == SELECT && operands.size() == 3) {
            Type arm = operands.get(1);
            return Signature.of(arm, BOOL.shapedLike(arm), arm, arm).check(this, operands);
        }
        return signature.checkLanewise(this, operands);
    }
}
