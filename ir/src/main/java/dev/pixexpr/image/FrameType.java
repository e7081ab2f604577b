package dev.pixexpr.image;

import java.io.Serializable;
import java.util.Objects;

/**
 * The format and size of a frame.
 *
 * @param format the pixel format
 * @param width the width of plane 0
 * @param height the height of plane 0
 */
public record FrameType(Format format, int width, int height) implements Serializable {
    /** Checks the size against the limits of {@link PlaneType}. */
    public FrameType {
        var _ = new PlaneType(format.sample(), width, height);
    }

    /** Returns the type of one plane. The size of a subsampled plane is rounded up. */
    public PlaneType plane(int index) {
        if (Objects.checkIndex(index, format.planeCount()) == 0) {
            return new PlaneType(format.sample(), width, height);
        }
        return new PlaneType(
                format.sample(),
                Math.ceilDiv(width, 1 << format.subsampleW()),
                Math.ceilDiv(height, 1 << format.subsampleH()));
    }

    /** Returns the bytes that the samples of all planes take, without padding. */
    public long byteSize() {
        long size = 0;
        for (int index = 0; index < format.planeCount(); index++) {
            PlaneType plane = plane(index);
            size += (long) plane.rowBytes() * plane.height();
        }
        return size;
    }

    @Override
    public String toString() {
        return format + " " + width + "x" + height;
    }
}
