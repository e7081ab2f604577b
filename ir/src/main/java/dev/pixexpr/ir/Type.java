package dev.pixexpr.ir;

import java.util.Locale;

/**
 * The type of a value. A {@link Program} holds only {@link #BOOL}, {@link #I32} and {@link #F32}; the others serve
 * backends that lower a kernel to vector code, where every vector of a kernel has the same number of lanes.
 */
public enum Type {
    BOOL(1),
    /** Two's complement; each op says whether it takes the bits as signed. */
    I32(32),
    /** IEEE binary32 with a single NaN. */
    F32(32),
    I16(16),
    I8(8),
    /** A place in memory. */
    ADDRESS(64),
    BOOL_VECTOR(1),
    I32_VECTOR(32),
    F32_VECTOR(32),
    I16_VECTOR(16),
    I8_VECTOR(8);

    private final int bits;

    Type(int bits) {
        this.bits = bits;
    }

    /** Returns the size of one lane. */
    public int bits() {
        return bits;
    }

    /** Returns whether a value has many lanes. */
    public boolean isVector() {
        return compareTo(BOOL_VECTOR) >= 0;
    }

    /** Returns whether a lane is an integer of any size. */
    public boolean isInteger() {
        Type lane = lane();
        return lane == I32 || lane == I16 || lane == I8;
    }

    /** Returns the type of one lane; a scalar type is its own. */
    public Type lane() {
        return switch (this) {
            case BOOL, I32, F32, I16, I8, ADDRESS -> this;
            case BOOL_VECTOR -> BOOL;
            case I32_VECTOR -> I32;
            case F32_VECTOR -> F32;
            case I16_VECTOR -> I16;
            case I8_VECTOR -> I8;
        };
    }

    /** Returns the vector type with this type's lanes. */
    public Type vector() {
        return switch (this) {
            case BOOL, BOOL_VECTOR -> BOOL_VECTOR;
            case I32, I32_VECTOR -> I32_VECTOR;
            case F32, F32_VECTOR -> F32_VECTOR;
            case I16, I16_VECTOR -> I16_VECTOR;
            case I8, I8_VECTOR -> I8_VECTOR;
            case ADDRESS -> throw new IllegalArgumentException("there are no vectors of addresses");
        };
    }

    /** Returns this type's lanes as a vector if {@code other} is one, else as a scalar. */
    public Type shapedLike(Type other) {
        return other.isVector() ? vector() : lane();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
