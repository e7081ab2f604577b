package dev.pixexpr.image;

import java.io.Serializable;

/**
 * The sample type and size of a plane.
 *
 * @param sample how samples are stored
 * @param width samples in a row, 1 to 65,536
 * @param height rows, 1 to 65,536; a plane holds at most 2<sup>30</sup> samples
 */
public record PlaneType(SampleType sample, int width, int height) implements Serializable {
    private static final int MAX_SIDE = 65_536;
    private static final long MAX_SAMPLES = 1L << 30;

    /** Checks the size against the limits. */
    public PlaneType {
        if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE || (long) width * height > MAX_SAMPLES) {
            throw new IllegalArgumentException("a frame of " + width + "x" + height
                    + " is outside the limits: 1 to 65,536 samples a side, and 2^30 samples a plane");
        }
    }

    /** Returns the bytes that the samples of one row take. */
    public int rowBytes() {
        return width * sample.bytes();
    }

    @Override
    public String toString() {
        return sample + " " + width + "x" + height;
    }
}
