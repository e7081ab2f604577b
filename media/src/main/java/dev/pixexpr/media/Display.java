package dev.pixexpr.media;

import org.jspecify.annotations.Nullable;

/**
 * How a clip is to be shown. None of it changes a sample.
 *
 * @param times where the times of the frames come from
 * @param rate frames a second; pictures may have times of their own
 * @param tick a part of a second of which those times are multiples
 * @param aspect the shape of a sample, if it is known
 * @param interlacing as in Y4M: {@code p}, {@code t}, {@code b} or {@code ?}
 * @param siting the place of chroma samples, by ffmpeg's name, or null if it is unknown
 * @param hdr the light levels of HDR10
 * @param animation how an animated picture plays, or null
 */
public record Display(
        Times times,
        Ratio rate,
        Ratio tick,
        Ratio aspect,
        char interlacing,
        @Nullable String siting,
        Hdr hdr,
        @Nullable Animation animation) {
    public static final Display DEFAULT =
            new Display(Times.ASSUMED, new Ratio(25, 1), new Ratio(1, 25), Ratio.UNKNOWN, 'p', null, Hdr.NONE, null);

    /** Where the times of frames come from. */
    public enum Times {
        /** The file has none, so they are those of the usual rate. */
        ASSUMED,
        /** The file states them, or its rate. */
        STATED,
        /** A constant rate has replaced the file's. */
        IMPOSED
    }

    /** Returns this for an animated picture. */
    public Display animated(Ratio usualRate, Ratio unit, Animation playing) {
        return new Display(Times.STATED, usualRate, unit, aspect, interlacing, siting, hdr, playing);
    }

    /** Returns this for frames that follow each other at a constant rate. */
    public Display steady(Ratio constant) {
        return new Display(
                Times.IMPOSED,
                constant,
                constant.inverse(),
                aspect,
                interlacing,
                siting,
                hdr,
                animation == null ? null : new Animation(animation.plays(), 1 / constant.value()));
    }

    /** Returns this with another shape of a sample. */
    public Display withAspect(Ratio other) {
        return new Display(times, rate, tick, other, interlacing, siting, hdr, animation);
    }

    /** Returns this with other light levels. */
    public Display withHdr(Hdr other) {
        return new Display(times, rate, tick, aspect, interlacing, siting, other, animation);
    }

    /** Returns whether frames are pairs of fields. */
    public boolean isInterlaced() {
        return interlacing == 't' || interlacing == 'b';
    }
}
