package dev.pixexpr.image;

import java.io.Serializable;

/**
 * How one sample is stored: an unsigned integer of 8 to 32 bits, a half or a float.
 *
 * @param bits the significant bits
 * @param isFloat whether the sample is an IEEE floating-point number
 */
public record SampleType(int bits, boolean isFloat) implements Serializable {
    /** 8-bit integers. */
    public static final SampleType U8 = integer(8);
    /** 16-bit integers. */
    public static final SampleType U16 = integer(16);
    /** 32-bit integers. */
    public static final SampleType U32 = integer(32);
    /** IEEE binary16. */
    public static final SampleType HALF = new SampleType(16, true);
    /** IEEE binary32. */
    public static final SampleType FLOAT = new SampleType(32, true);

    /** Checks that the type exists. */
    public SampleType {
        if (isFloat ? bits != 16 && bits != 32 : bits < 8 || bits > 32) {
            throw new IllegalArgumentException(
                    "samples are integers of 8 to 32 bits or floats of 16 or 32 bits, not of " + bits);
        }
    }

    /** Returns the unsigned integer type of that many bits. */
    public static SampleType integer(int bits) {
        return new SampleType(bits, false);
    }

    /** Returns the size of a sample in memory: 1, 2 or 4 bytes. */
    public int bytes() {
        return bits <= 8 ? 1 : bits <= 16 ? 2 : 4;
    }

    /** Returns {@code u8} to {@code u32}, {@code f16} or {@code f32}. */
    @Override
    public String toString() {
        return (isFloat ? "f" : "u") + bits;
    }
}
