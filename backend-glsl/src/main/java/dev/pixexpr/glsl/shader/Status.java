package dev.pixexpr.glsl.shader;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;

/**
 * What the shaders report about a run: three words, of which the first failure claims all.
 *
 * @param code one of the constants, or that of {@linkplain SampleTask#checks a check}
 * @param task the position of the task in its plan
 * @param pixel the index of the pixel, in row-major order
 */
public record Status(int code, int task, int pixel) {
    /** Its size in memory. */
    public static final int WORDS = 3;

    /** Nothing has failed. */
    public static final int OK = 0;

    /** The host has asked the shaders to stop. */
    static final int STOPPED = 1;

    /** The driver ended a loop early. */
    public static final int LOOP_CAP = 2;

    /** A subnormal arose on a device that flushes them. */
    public static final int UNDERFLOW = 3;

    static final int FIRST_CHECK = 4;

    /** Returns what the buffer holds. */
    public static Status read(MemorySegment buffer) {
        int[] words = buffer.toArray(JAVA_INT);
        return new Status(words[0], words[1], words[2]);
    }

    /** Asks shaders to stop. Vulkan does not promise that running ones see it; if not, they finish their slice. */
    public static void stop(MemorySegment buffer) {
        buffer.set(JAVA_INT, 0, STOPPED);
    }
}
