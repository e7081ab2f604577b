package dev.pixexpr.ir;

import static dev.pixexpr.ir.Basic.ADD;
import static dev.pixexpr.ir.Basic.IAND;
import static dev.pixexpr.ir.Basic.IMIN;
import static dev.pixexpr.ir.Basic.IXOR;
import static dev.pixexpr.ir.Basic.LT;
import static dev.pixexpr.ir.Basic.MAX;
import static dev.pixexpr.ir.Basic.MIN;
import static dev.pixexpr.ir.Basic.MUL;
import static dev.pixexpr.ir.Basic.RINT;
import static dev.pixexpr.ir.Basic.SELECT;
import static dev.pixexpr.ir.Basic.SHR;
import static dev.pixexpr.ir.Basic.SUB;
import static dev.pixexpr.ir.Basic.TO_FLOAT;
import static dev.pixexpr.ir.Basic.TO_INT;

import dev.pixexpr.image.SampleType;

/** Builds the conversions between stored bits and the language's floats, so that no backend has to. */
public final class Samples {
    private static final int SIGNIFICAND_BITS = 24;

    private Samples() {}

    /** Returns the number in a sample. Nothing is masked: a 10-bit plane may hold values above 1023. */
    public static Value decode(Builder b, SampleType type, Value bits) {
        if (type.isFloat()) {
            return b.apply(type.bits() == 16 ? Derived.FROM_HALF : Basic.FROM_BITS, bits);
        }
        if (type.bytes() < 4) {
            return b.apply(TO_FLOAT, bits);
        }
        // Both halves are exact, so the unsigned number is rounded once.
        Value high = b.apply(MUL, b.apply(TO_FLOAT, b.apply(SHR, bits, b.i32(16))), b.f32(0x1p16f));
        return b.apply(ADD, high, b.apply(TO_FLOAT, b.apply(IAND, bits, b.i32(0xFFFF))));
    }

    /** Returns the bits that store a number: rounded to nearest even and, for integers, clamped, with NaN as 0. */
    public static Value encode(Builder b, SampleType type, Value number) {
        if (type.isFloat()) {
            return b.apply(type.bits() == 16 ? Derived.TO_HALF : Basic.BITS, number);
        }
        Value positive = b.apply(MAX, number, b.f32(0));
        int peak = -1 >>> (32 - type.bits());
        if (type.bits() <= SIGNIFICAND_BITS) {
            return b.apply(TO_INT, b.apply(RINT, b.apply(MIN, positive, b.f32((float) peak))));
        }
        Value signed = b.apply(TO_INT, b.apply(RINT, positive));
        if (type.bits() < 32) {
            return b.apply(IMIN, signed, b.i32(peak));
        }
        Value excess = b.apply(TO_INT, b.apply(SUB, positive, b.f32(0x1p31f)));
        return b.apply(
                SELECT, b.apply(LT, positive, b.f32(0x1p31f)), signed, b.apply(IXOR, excess, b.i32(Integer.MIN_VALUE)));
    }
}
