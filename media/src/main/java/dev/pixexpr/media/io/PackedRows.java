package dev.pixexpr.media.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.pixexpr.image.Plane;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Converts between a row of each plane and a file's row, in which the samples of a pixel lie together. A sample of 64
 * bits has two planes, for its upper and its lower half. Samples that are no whole bytes are packed from the highest bit
 * on. The loops run on arrays, which are quick before the JIT has seen them. One thread may use it.
 */
public final class PackedRows {
    private final List<Plane> planes;
    private final int bits;
    private final ByteOrder order;

    /** The bytes of a sample in a plane. */
    private final int size;

    private final byte[] planeRow;

    /** A file's row with each sample widened to {@link #size} big-endian bytes, if it needs that. */
    private byte[] widened = new byte[0];

    public PackedRows(List<Plane> planes, int bits, ByteOrder order) {
        this.planes = planes;
        this.bits = bits;
        this.order = order;
        size = planes.getFirst().type().sample().bytes();
        planeRow = new byte[planes.getFirst().type().rowBytes()];
    }

    /** Returns the bytes of a row of that many pixels. */
    public int bytes(int pixels) {
        return Math.toIntExact(Math.ceilDiv((long) pixels * planes.size() * Math.min(bits, Integer.SIZE), Byte.SIZE));
    }

    /** Stores that many pixels in row {@code y}, at {@code left} and then each {@code step} columns. */
    public void unpack(byte[] row, int offset, int count, int left, int step, int y) {
        byte[] source = isPacked() ? widen(row, offset, count * planes.size()) : row;
        int length = ((count - 1) * step + 1) * size;
        for (int band = 0; band < planes.size(); band++) {
            MemorySegment target = planes.get(band).row(y);
            if (step > 1) {
                MemorySegment.copy(target, JAVA_BYTE, (long) left * size, planeRow, 0, length);
            }
            for (int part = 0; part < size; part++) {
                int first = (isPacked() ? 0 : offset) + place(band, part);
                copy(source, first, planes.size() * size, planeRow, part, step * size, count);
            }
            MemorySegment.copy(planeRow, 0, target, JAVA_BYTE, (long) left * size, length);
        }
    }

    /** Writes the whole of row {@code y}. */
    public void pack(int y, byte[] row, int offset) {
        int count = planeRow.length / size;
        byte[] target = isPacked() ? widened(count * planes.size()) : row;
        for (int band = 0; band < planes.size(); band++) {
            MemorySegment.copy(planes.get(band).row(y), JAVA_BYTE, 0, planeRow, 0, planeRow.length);
            for (int part = 0; part < size; part++) {
                copy(
                        planeRow,
                        part,
                        size,
                        target,
                        (isPacked() ? 0 : offset) + place(band, part),
                        planes.size() * size,
                        count);
            }
        }
        if (isPacked()) {
            narrow(row, offset, count * planes.size());
        }
    }

    private boolean isPacked() {
        return bits != size * Byte.SIZE && bits != Long.SIZE;
    }

    /** Returns where a byte of a plane's sample lies in a pixel. Samples of 24 bits follow the file's byte order too. */
    private int place(int band, int part) {
        boolean isLittle = order == ByteOrder.LITTLE_ENDIAN && bits % Byte.SIZE == 0;
        int significance = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? part : size - 1 - part;
        if (!isLittle) {
            return band * size + size - 1 - significance;
        }
        return (bits == Long.SIZE ? band ^ 1 : band) * size + (isPacked() ? (significance + 1) % size : significance);
    }

    private static void copy(byte[] from, int fromStart, int fromStep, byte[] to, int toStart, int toStep, int count) {
        if (fromStep == 1 && toStep == 1) {
            System.arraycopy(from, fromStart, to, toStart, count);
        } else if (fromStep == 3 && toStep == 1) {
            // With constant steps, the compiler checks the bounds once.
            for (int index = 0; index < count; index++) {
                to[toStart + index] = from[fromStart + 3 * index];
            }
        } else if (fromStep == 1 && toStep == 3) {
            for (int index = 0; index < count; index++) {
                to[toStart + 3 * index] = from[fromStart + index];
            }
        } else {
            for (int index = 0; index < count; index++) {
                to[toStart + index * toStep] = from[fromStart + index * fromStep];
            }
        }
    }

    private byte[] widened(int samples) {
        if (widened.length < samples * size) {
            widened = new byte[samples * size];
        }
        return widened;
    }

    private byte[] widen(byte[] row, int offset, int samples) {
        byte[] wide = widened(samples);
        long pending = 0;
        int count = 0;
        for (int sample = 0, at = offset; sample < samples; sample++) {
            for (; count < bits; count += Byte.SIZE) {
                pending = pending << Byte.SIZE | Byte.toUnsignedInt(row[at++]);
            }
            count -= bits;
            long value = pending >>> count & (1L << bits) - 1;
            for (int part = 0; part < size; part++) {
                wide[sample * size + part] = (byte) (value >> ((size - 1 - part) * Byte.SIZE));
            }
        }
        return wide;
    }

    private void narrow(byte[] row, int offset, int samples) {
        long pending = 0;
        int count = 0;
        int at = offset;
        for (int sample = 0; sample < samples; sample++) {
            long value = 0;
            for (int part = 0; part < size; part++) {
                value = value << Byte.SIZE | Byte.toUnsignedInt(widened[sample * size + part]);
            }
            pending = pending << bits | Math.min(value, (1L << bits) - 1);
            for (count += bits; count >= Byte.SIZE; ) {
                count -= Byte.SIZE;
                row[at++] = (byte) (pending >>> count);
            }
        }
        if (count > 0) {
            row[at] = (byte) (pending << (Byte.SIZE - count));
        }
    }
}
