package dev.pixexpr.glsl.shader;

/**
 * What the shaders report about a run: two words, of which the first failure claims both.
 *
 * @param code one of the constants, or the {@linkplain Plan#failedCheck code of a check}
 * @param pixel the index of the pixel, in row-major order
 */
public record Status(int code, int pixel) {
    /** Nothing has failed. */
    public static final int OK = 0;

    /** The host has asked the shaders to stop. */
    public static final int STOPPED = 1;

    /** The driver ended a loop early. */
    public static final int LOOP_CAP = 2;

    /** A subnormal arose on a device that flushes them. */
    public static final int UNDERFLOW = 3;

    static final int FIRST_CHECK = 4;
}
