package dev.pixexpr.media;

import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a clip before its frames are read.
 *
 * @param type the format and size of every frame
 * @param alpha whether there is alpha beside the frames, and what it means
 * @param extraBands how many further planes lie beside the frames, such as near infrared
 * @param range of every input frame; an output takes it from its first frame
 * @param display how it is to be shown
 * @param metadata that of the first picture
 * @param length the expected number of frames, good enough for a progress bar, or {@link #UNKNOWN_LENGTH}
 * @param firstNumber the number in the name of the first file of a sequence
 * @param origin the file with the other streams that belong to the frames, or null
 */
public record Header(
        FrameType type,
        Alpha alpha,
        int extraBands,
        SignalRange range,
        Display display,
        Metadata metadata,
        long length,
        long firstNumber,
        @Nullable Origin origin) {
    public static final long UNKNOWN_LENGTH = -1;

    /** Returns the header of bare frames. */
    public static Header plain(FrameType type, long length) {
        return new Header(type, Alpha.NONE, 0, SignalRange.UNKNOWN, Display.DEFAULT, Metadata.NONE, length, 0, null);
    }

    /** Returns the header of a picture file with that many pages. Such files use the full range. */
    public static Header ofStills(FrameType type, Alpha alpha, int extraBands, Metadata metadata, long length) {
        return new Header(type, alpha, extraBands, SignalRange.FULL, Display.DEFAULT, metadata, length, 0, null);
    }

    /** Returns the size that a file claims, if it is within the limits. */
    public static FrameType checkedType(Format format, int width, int height) throws IOException {
        try {
            return new FrameType(format, width, height);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Returns whether the pictures have alpha. */
    public boolean hasAlpha() {
        return alpha != Alpha.NONE;
    }

    /** Returns how a player lays the frames before the eyes. */
    public Projection projection() {
        return origin == null ? Projection.FLAT : origin.projection();
    }

    /** Returns the header of frames of another type that are made from these, from the frame {@code first} on. */
    Header derive(FrameType output, long first) {
        return new Header(
                output,
                alpha,
                extraBands,
                range,
                display,
                metadata.derive(type, output),
                UNKNOWN_LENGTH,
                firstNumber + first,
                origin);
    }

    /** Returns this header with another kind of alpha. */
    public Header withAlpha(Alpha other) {
        return new Header(type, other, extraBands, range, display, metadata, length, firstNumber, origin);
    }

    /** Returns this header with another range. */
    public Header withRange(SignalRange other) {
        return new Header(type, alpha, extraBands, other, display, metadata, length, firstNumber, origin);
    }

    /** Returns this header for a clip that is shown in another way. */
    public Header withDisplay(Display other) {
        return new Header(type, alpha, extraBands, range, other, metadata, length, firstNumber, origin);
    }

    /** Returns this header with other streams beside the frames. */
    public Header withOrigin(@Nullable Origin other) {
        return new Header(type, alpha, extraBands, range, display, metadata, length, firstNumber, other);
    }

    /** Returns this header for that many frames, of which the first has that number. */
    public Header withFrames(long first, long count) {
        return new Header(type, alpha, extraBands, range, display, metadata, count, first, origin);
    }

    /** Returns the size of all the planes of a picture. */
    public long pictureBytes() {
        return type.byteSize() + (long) type.plane(0).rowBytes() * type.height() * (extraBands + (hasAlpha() ? 1 : 0));
    }

    /** Returns the type of what {@link Picture#band} gives. */
    public FrameType bandType() {
        return Picture.grayType(type.plane(type.format().planeCount() - 1));
    }

    /** Returns this header for other pictures in the same clip. */
    public Header withPictures(FrameType frames, Alpha kind, int bands, Metadata first) {
        return new Header(frames, kind, bands, range, display, first, length, firstNumber, origin);
    }

    /** Returns the words for the samples of a picture, which are equal for pictures that fit in one clip. */
    public String shape() {
        return type + (hasAlpha() ? " with alpha" : "") + (extraBands > 0 ? " and " + extraBands + " more bands" : "");
    }
}
