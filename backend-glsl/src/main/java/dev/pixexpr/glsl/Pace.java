package dev.pixexpr.glsl;

import dev.pixexpr.glsl.shader.Stage;
import java.time.Duration;

/**
 * How many pixels of a slow stage to hand to the device at a time. Desktops reset a GPU that works on one submission
 * for about two seconds, and other jobs wait behind it. Threads may race here: any size is correct.
 */
final class Pace {
    private static final Duration GOAL = Duration.ofMillis(100);
    private static final int FIRST_PIXELS = 1 << 14;
    private static final int MIN_PIXELS = 8 * Stage.GROUP_SIZE;
    private static final int MAX_GROWTH = 4;

    private final int limit;
    private volatile int pixels;

    Pace(int limit) {
        this.limit = limit;
        pixels = Math.min(limit, FIRST_PIXELS);
    }

    int pixels() {
        return pixels;
    }

    /** Learns from the time that some pixels took. */
    void record(int count, Duration time) {
        long fitting = count * GOAL.toNanos() / Math.max(time.toNanos(), 1);
        // The short slice at the end of a plane is mostly overhead, and a quick one says nothing against a larger size.
        long floor = time.compareTo(GOAL) <= 0 ? pixels : MIN_PIXELS;
        pixels = (int) Math.min(limit, Math.max(floor, Math.min(fitting, (long) count * MAX_GROWTH)));
    }
}
