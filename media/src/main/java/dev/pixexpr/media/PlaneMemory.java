package dev.pixexpr.media;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of pictures. It lies outside the heap, where kernels and channels take it without a copy. Only a collection
 * frees it, and a run that makes little other garbage would have none before half of the machine's memory is gone.
 */
final class PlaneMemory {
    private static final int ALIGNMENT = 64;
    private static final long LEAST_BETWEEN_COLLECTIONS = 256L << 20;

    /** A collection takes time in proportion to the heap that stays, so a large one is collected more rarely. */
    private static final int BYTES_FOR_EACH_LIVE_ONE = 8;

    private static final AtomicLong LEFT = new AtomicLong(LEAST_BETWEEN_COLLECTIONS);

    private PlaneMemory() {}

    static MemorySegment allocate(long bytes) {
        long left = LEFT.addAndGet(-bytes);
        if (left < 0 && left + bytes >= 0) {
            System.gc();
            Runtime java = Runtime.getRuntime();
            long live = java.totalMemory() - java.freeMemory();
            LEFT.set(Math.max(LEAST_BETWEEN_COLLECTIONS, BYTES_FOR_EACH_LIVE_ONE * live));
        }
        return Arena.ofAuto().allocate(bytes, ALIGNMENT);
    }
}
