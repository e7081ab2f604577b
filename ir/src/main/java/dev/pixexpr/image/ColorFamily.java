package dev.pixexpr.image;

/** What the planes of a frame mean. */
public enum ColorFamily {
    /** One plane. */
    GRAY,
    /** Red, green and blue planes of one size. */
    RGB,
    /** A luma plane and two chroma planes, which may be subsampled. */
    YUV
}
