package dev.pixexpr.engine;

import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * The memory of closed filters' spare frames, for the filters that follow, whose frames may have other sizes. The
 * garbage collector does not feel the weight of a frame, so memory that was simply dropped would pile up long before it ran.
 */
final class LeftoverFrames {
    private static final long MAX_BYTES = 128L << 20;
    private static final int MAX_BLOCKS = 64;
    private static final int ALIGNMENT = 64;

    /** From the oldest on. It is also the lock. */
    private static final Deque<MemorySegment> BLOCKS = new ArrayDeque<>();

    private static long bytes;

    /** A frame with the block that holds all its planes. */
    record Backed(Frame frame, MemorySegment block) {}

    private LeftoverFrames() {}

    /** Returns a frame with any samples. */
    static Backed take(FrameType type) {
        long[] ends = new long[type.format().planeCount() + 1];
        for (int index = 1; index < ends.length; index++) {
            PlaneType plane = type.plane(index - 1);
            ends[index] = ends[index - 1] + stride(plane) * plane.height();
        }
        MemorySegment block = take(ends[ends.length - 1]);
        List<Plane> planes = new ArrayList<>();
        for (int index = 0; index < ends.length - 1; index++) {
            planes.add(Plane.wrap(type.plane(index), block.asSlice(ends[index]), stride(type.plane(index))));
        }
        return new Backed(Frame.wrap(type, planes), block);
    }

    private static long stride(PlaneType plane) {
        return Math.ceilDiv(plane.rowBytes(), ALIGNMENT) * (long) ALIGNMENT;
    }

    /** A new block is a little larger than it need be, so that it also serves a frame that is. */
    private static MemorySegment take(long size) {
        synchronized (BLOCKS) {
            for (Iterator<MemorySegment> blocks = BLOCKS.descendingIterator(); blocks.hasNext(); ) {
                MemorySegment block = blocks.next();
                if (block.byteSize() >= size && block.byteSize() <= 2 * size) {
                    blocks.remove();
                    bytes -= block.byteSize();
                    return block;
                }
            }
        }
        return Arena.ofAuto().allocate(size + Math.min(size, MAX_BYTES) / 16, ALIGNMENT);
    }

    static void add(MemorySegment block) {
        synchronized (BLOCKS) {
            BLOCKS.addLast(block);
            bytes += block.byteSize();
            while (BLOCKS.size() > MAX_BLOCKS || bytes > MAX_BYTES) {
                bytes -= BLOCKS.removeFirst().byteSize();
            }
        }
    }
}
