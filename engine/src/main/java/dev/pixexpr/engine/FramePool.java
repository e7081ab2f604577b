package dev.pixexpr.engine;

import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;

/** Frames of one type for reuse. Those that are never given back are left to the garbage collector. */
final class FramePool {
    private static final int LIMIT = 2 * Runtime.getRuntime().availableProcessors() + 4;

    private final FrameType type;
    private final Deque<LeftoverFrames.Backed> spare = new ArrayDeque<>();
    private final Map<Frame, MemorySegment> lent = new WeakHashMap<>();
    private boolean closed;

    FramePool(FrameType type) {
        this.type = type;
    }

    FrameType type() {
        return type;
    }

    /** Returns a frame with any samples and properties; the one used last, which may still be in the cache. */
    Frame take() {
        LeftoverFrames.Backed backed;
        synchronized (this) {
            backed = spare.pollLast();
        }
        if (backed == null) {
            backed = LeftoverFrames.take(type);
        }
        synchronized (this) {
            lent.put(backed.frame(), backed.block());
        }
        return backed.frame();
    }

    synchronized void giveBack(Frame frame) {
        MemorySegment block = lent.remove(frame);
        if (block == null) {
            throw new IllegalArgumentException("this filter did not make the frame, or it has been recycled already");
        }
        if (closed) {
            LeftoverFrames.add(block);
        } else if (spare.size() < LIMIT) {
            spare.addLast(new LeftoverFrames.Backed(frame, block));
        }
    }

    synchronized void close() {
        closed = true;
        spare.forEach(backed -> LeftoverFrames.add(backed.block()));
        spare.clear();
    }
}
