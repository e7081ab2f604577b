package dev.pixexpr.image;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** A rectangle of samples in memory, in the machine's byte order. Rows may be padded; padding is never touched. */
public final class Plane {
    private static final int ALIGNMENT = 64;

    private final PlaneType type;
    private final MemorySegment memory;
    private final long stride;

    private Plane(PlaneType type, MemorySegment memory, long stride) {
        this.type = type;
        this.memory = memory;
        this.stride = stride;
    }

    /** Returns a plane of zeros, which the garbage collector frees. */
    public static Plane allocate(PlaneType type) {
        return allocate(type, Arena.ofAuto());
    }

    /** Returns a plane of zeros that lives as long as the arena. */
    public static Plane allocate(PlaneType type, Arena arena) {
        long stride = Math.ceilDiv(type.rowBytes(), ALIGNMENT) * (long) ALIGNMENT;
        return new Plane(type, arena.allocate(stride * type.height(), ALIGNMENT), stride);
    }

    /**
     * Returns a view of the caller's memory, native or on the heap.
     *
     * @param stride the bytes from the start of one row to the start of the next, a whole number of samples
     * @throws IllegalArgumentException if the rows overlap or do not fit
     */
    public static Plane wrap(PlaneType type, MemorySegment memory, long stride) {
        if (stride < type.rowBytes() || stride % type.sample().bytes() != 0 || stride > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a stride of " + stride + " bytes does not suit a plane of " + type);
        }
        long size = stride * (type.height() - 1) + type.rowBytes();
        if (memory.byteSize() < size) {
            throw new IllegalArgumentException(
                    "a plane of " + type + " needs " + size + " bytes, but the memory has " + memory.byteSize());
        }
        return new Plane(type, memory.asSlice(0, size), stride);
    }

    /** Returns the sample type and the size. */
    public PlaneType type() {
        return type;
    }

    /** Returns the memory, starting at the top left sample. */
    public MemorySegment memory() {
        return memory;
    }

    /** Returns the bytes from the start of one row to the start of the next. */
    public long stride() {
        return stride;
    }

    /** Returns the samples of one row, without padding. */
    public MemorySegment row(int y) {
        return memory.asSlice(Objects.checkIndex(y, type.height()) * stride, type.rowBytes());
    }

    /** Returns the stored bits of a sample, extended with zeros. */
    public int getBits(int x, int y) {
        long offset = offset(x, y);
        return switch (type.sample().bytes()) {
            case 1 -> Byte.toUnsignedInt(memory.get(JAVA_BYTE, offset));
            case 2 -> Short.toUnsignedInt(memory.get(JAVA_SHORT_UNALIGNED, offset));
            default -> memory.get(JAVA_INT_UNALIGNED, offset);
        };
    }

    /** Stores as many of the low bits as a sample takes in memory. */
    public void setBits(int x, int y, int bits) {
        long offset = offset(x, y);
        switch (type.sample().bytes()) {
            case 1 -> memory.set(JAVA_BYTE, offset, (byte) bits);
            case 2 -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
            default -> memory.set(JAVA_INT_UNALIGNED, offset, bits);
        }
    }

    /** Reads a whole row as {@link #getBits} does, into the start of the array. */
    public void getRowBits(int y, int[] bits) {
        switch (type.sample().bytes()) {
            case 1 -> {
                byte[] samples = row(y).toArray(JAVA_BYTE);
                for (int x = 0; x < samples.length; x++) {
                    bits[x] = Byte.toUnsignedInt(samples[x]);
                }
            }
            case 2 -> {
                short[] samples = row(y).toArray(JAVA_SHORT_UNALIGNED);
                for (int x = 0; x < samples.length; x++) {
                    bits[x] = Short.toUnsignedInt(samples[x]);
                }
            }
            default -> MemorySegment.copy(row(y), JAVA_INT_UNALIGNED, 0, bits, 0, type.width());
        }
    }

    /** Stores a whole row as {@link #setBits} does, from the start of the array. */
    public void setRowBits(int y, int[] bits) {
        switch (type.sample().bytes()) {
            case 1 -> {
                byte[] samples = new byte[type.width()];
                for (int x = 0; x < samples.length; x++) {
                    samples[x] = (byte) bits[x];
                }
                MemorySegment.copy(samples, 0, row(y), JAVA_BYTE, 0, samples.length);
            }
            case 2 -> {
                short[] samples = new short[type.width()];
                for (int x = 0; x < samples.length; x++) {
                    samples[x] = (short) bits[x];
                }
                MemorySegment.copy(samples, 0, row(y), JAVA_SHORT_UNALIGNED, 0, samples.length);
            }
            default -> MemorySegment.copy(bits, 0, row(y), JAVA_INT_UNALIGNED, 0, type.width());
        }
    }

    /** Returns the number that a sample holds, exactly and unscaled. */
    public double get(int x, int y) {
        int bits = getBits(x, y);
        if (!type.sample().isFloat()) {
            return (double) Integer.toUnsignedLong(bits);
        }
        return type.sample().bits() == 16 ? Float.float16ToFloat((short) bits) : Float.intBitsToFloat(bits);
    }

    /** Stores a number as a program does: rounded to nearest even and, for integers, clamped, with NaN as 0. */
    public void set(int x, int y, double value) {
        SampleType sample = type.sample();
        if (!sample.isFloat()) {
            setBits(x, y, (int) Math.clamp((long) Math.rint(value), 0, (1L << sample.bits()) - 1));
        } else if (sample.bits() == 16) {
            setBits(x, y, Float.floatToFloat16(Double.isNaN(value) ? Float.NaN : (float) value));
        } else {
            setBits(x, y, Float.floatToIntBits((float) value));
        }
    }

    /** Copies every sample of a plane of the same type into this one. */
    public void copyFrom(Plane source) {
        if (!source.type.equals(type)) {
            throw new IllegalArgumentException("cannot copy a plane of " + source.type + " to one of " + type);
        }
        for (int y = 0; y < type.height(); y++) {
            MemorySegment.copy(source.memory, y * source.stride, memory, y * stride, type.rowBytes());
        }
    }

    /** Sets every sample to zero. */
    public void clear() {
        for (int y = 0; y < type.height(); y++) {
            row(y).fill((byte) 0);
        }
    }

    private long offset(int x, int y) {
        return Objects.checkIndex(y, type.height()) * stride
                + (long) Objects.checkIndex(x, type.width()) * type.sample().bytes();
    }
}
