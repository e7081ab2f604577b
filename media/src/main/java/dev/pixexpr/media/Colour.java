package dev.pixexpr.media;

import dev.pixexpr.image.FrameType;

/**
 * What the samples mean, in the code points of ITU-T H.273, which video streams, AVIF, PNG and VapourSynth share.
 *
 * @param primaries 1 is BT.709 and sRGB, 9 is BT.2020
 * @param transfer 1 is BT.709, 13 is sRGB, 16 is PQ
 * @param matrix of YUV alone: 1 is BT.709, 5 and 6 are BT.601
 */
public record Colour(int primaries, int transfer, int matrix) {
    private static final int BT709 = 1;
    public static final int UNSPECIFIED = 2;
    public static final int BT470 = 5;
    private static final int BT601 = 6;

    public static final Colour UNKNOWN = new Colour(UNSPECIFIED, UNSPECIFIED, UNSPECIFIED);

    /** Returns the matrix that players use: the stated one, or else BT.709 for high definition and BT.601 below. */
    public int matrixFor(FrameType type) {
        return matrix != UNSPECIFIED ? matrix : type.width() >= 1280 || type.height() > 576 ? BT709 : BT601;
    }

    /** Returns whether two matrices give the same colours. */
    public static boolean isSameMatrix(int one, int other) {
        return one == other || (Math.min(one, other) == BT470 && Math.max(one, other) == BT601);
    }

    /** Returns whether the samples look wrong to a viewer that takes them for sRGB or ordinary television. */
    public boolean isWide() {
        boolean usualPrimaries = primaries <= 7;
        boolean usualTransfer = transfer <= 7 || (transfer >= 11 && transfer <= 15);
        return !usualPrimaries || !usualTransfer;
    }

    /** Returns this description with another matrix. */
    public Colour withMatrix(int code) {
        return new Colour(primaries, transfer, code);
    }
}
