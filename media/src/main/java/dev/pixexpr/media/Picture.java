package dev.pixexpr.media;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A frame and what travels beside it.
 *
 * @param frame what programs see
 * @param alpha a plane like the frame's first, or null
 * @param bands further planes like the frame's first, such as near infrared
 * @param metadata what its file says of it
 * @param timing when it is shown, or null if that follows from the clip's rate
 */
public record Picture(
        Frame frame,
        @Nullable Plane alpha,
        List<Plane> bands,
        Metadata metadata,
        @Nullable Timing timing) {

    /** Makes a picture of samples alone. */
    public Picture(Frame frame, @Nullable Plane alpha) {
        this(frame, alpha, List.of(), Metadata.NONE, null);
    }

    /** Returns a picture of zeros whose rows have no padding, so that a plane is read or written in one call. */
    public static Picture allocate(Header header) {
        FrameType type = header.type();
        List<Plane> planes = new ArrayList<>();
        for (int index = 0; index < type.format().planeCount(); index++) {
            planes.add(plane(type.plane(index)));
        }
        return new Picture(
                Frame.wrap(type, planes),
                header.hasAlpha() ? plane(type.plane(0)) : null,
                Stream.generate(() -> plane(type.plane(0)))
                        .limit(header.extraBands())
                        .toList(),
                header.metadata(),
                null);
    }

    /** Returns a plane of zeros whose rows have no padding. */
    public static Plane plane(PlaneType type) {
        return Plane.wrap(type, PlaneMemory.allocate((long) type.rowBytes() * type.height()), type.rowBytes());
    }

    /** Returns the frame's planes, then alpha, then the further bands. */
    public List<Plane> planes() {
        List<Plane> planes = new ArrayList<>(frame.planes());
        if (alpha != null) {
            planes.add(alpha);
        }
        planes.addAll(bands);
        return planes;
    }

    /** Returns the frame's planes and then the further bands: all but alpha. */
    public List<Plane> colours() {
        return Stream.concat(frame.planes().stream(), bands.stream()).toList();
    }

    /** Returns all the planes, with alpha where the picture's file had it. */
    public List<Plane> planesAsStored() {
        List<Plane> planes = new ArrayList<>(colours());
        if (alpha != null) {
            planes.add(
                    frame.planes().size()
                            + Math.min(bands.size(), metadata.coding().bandsBeforeAlpha()),
                    alpha);
        }
        return planes;
    }

    /** Returns a further band as a gray frame with this frame's properties, or the last plane if there is no such band. */
    public Frame band(int index) {
        List<Plane> planes = colours();
        Plane plane = planes.get(Math.min(frame.planes().size() + index, planes.size() - 1));
        Frame band = Frame.wrap(grayType(plane.type()), List.of(plane));
        band.properties().putAll(frame.properties());
        return band;
    }

    /** Returns the type of a frame that is one such plane. */
    public static FrameType grayType(PlaneType plane) {
        return new FrameType(new Format(ColorFamily.GRAY, plane.sample(), 0, 0), plane.width(), plane.height());
    }

    /** Returns the alpha of what is opaque. */
    public double opaque() {
        return metadata.coding().inFrames(frame.type().format().sample()).opaque();
    }

    /** Returns the same planes with other metadata. */
    public Picture withMetadata(Metadata other) {
        return new Picture(frame, alpha, bands, other, timing);
    }

    /** Returns the same planes, shown at another time. */
    public Picture withTiming(@Nullable Timing other) {
        return new Picture(frame, alpha, bands, metadata, other);
    }
}
