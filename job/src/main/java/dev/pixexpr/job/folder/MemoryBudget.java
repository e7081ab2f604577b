package dev.pixexpr.job.folder;

import java.util.concurrent.Semaphore;

/** Lets files start only while the memory of those that run stays within a bound. One that is larger runs alone. */
final class MemoryBudget {
    private static final int UNIT = 1 << 16;

    /** What all the files at work in this process share: a quarter of Java's heap limit. */
    static final MemoryBudget OF_PROCESS = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

    private final int units;
    private final Semaphore free;

    private MemoryBudget(long bytes) {
        units = Math.clamp(bytes / UNIT, 1, Integer.MAX_VALUE);
        free = new Semaphore(units, true);
    }

    /** The memory of one file. */
    final class Share implements AutoCloseable {
        private int held;

        /** Waits until there is room. */
        void take(long bytes) {
            held = Math.clamp(Math.ceilDiv(bytes, UNIT), 1, units);
            free.acquireUninterruptibly(held);
        }

        @Override
        public void close() {
            free.release(held);
        }
    }
}
