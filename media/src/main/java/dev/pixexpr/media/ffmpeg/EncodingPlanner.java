package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Extras;
import dev.pixexpr.media.Hdr;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Projection;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.SignalRange;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses how to encode a file so that a viewer shows what it was given, or refuses. */
final class EncodingPlanner {
    /** The kinds of file that hold nothing but pictures. */
    private static final Pattern PICTURES =
            Pattern.compile("gif|apng|webp|avif|png|jpe?g|tiff?|bmp|p[abgnf]m|exr|dpx|tga|jxl|jp2|qoi");

    /** The containers, as ffprobe names them, in which a frame has a time of its own. */
    private static final Pattern TIMED = Pattern.compile("matroska.*|mov.*|nut|mpegts|flv|asf|ivf|hls|dash|gif.*|apng");

    /** Their encoders take the time base for the frame rate. */
    private static final Pattern ON_BEATS = Pattern.compile(".*mpeg.*|mjpeg|theora|h26[13]|flv1|wmv.|dvvideo");

    private static final Pattern LOSSLESS = Pattern.compile("ffv1|rawvideo|ffvhuff|huffyuv|utvideo|magicyuv|v\\d{3}");

    /** Their matrix is always BT.601. */
    private static final Pattern FIXED_MATRIX = Pattern.compile("mjpeg|webp|vp8|theora");

    private final Header header;
    private final Format format;
    private final EncoderOptions options;
    private final Trials trials;
    private final Extras extras;

    EncodingPlanner(Header header, EncoderOptions options, Trials trials, Extras extras) {
        this.header = header;
        this.options = options;
        this.trials = trials;
        this.extras = extras;
        format = header.type().format();
    }

    Encoding plan() throws IOException {
        Origin origin = header.origin();
        Encoding bare = new Encoding(
                header, options, null, Encoding.Pace.BEATS, header.display().isInterlaced(), null);
        if (origin == null || PICTURES.matcher(options.extension()).matches()) {
            extras.lose(origin == null ? List.of() : wanted(origin));
            return settle(tryBare(bare));
        }
        Companions none = Companions.of(origin, header.display());
        Companions all = new Routing(trials, bare, none).hopeful(wanted(origin));
        if (trials.run(bare.withCompanions(all)) instanceof Trials.Result.Stored(Probe stored)
                && Routing.holds(stored, all)) {
            return settle(new Tried(bare.withCompanions(all), stored));
        }
        Tried tried = tryBare(bare);
        Companions kept = new Routing(trials, tried.encoding, none).oneByOne(wanted(origin), extras);
        return settle(new Tried(tried.encoding.withCompanions(kept), tried.stored));
    }

    private List<Origin.Track> wanted(Origin origin) {
        return origin.others().stream()
                .filter(track -> !options.leavesOut(track.kind()))
                .toList();
    }

    private record Tried(Encoding encoding, Probe stored) {}

    private Tried tryBare(Encoding encoding) throws IOException {
        return switch (trials.run(encoding)) {
            case Trials.Result.Stored(Probe stored) -> new Tried(encoding, stored);
            case Trials.Result.Failed _
            when encoding.hasFields() -> tryBare(new Encoding(header, options, null, encoding.pace(), false, null));
            case Trials.Result.Failed(String complaint) ->
                throw new Refusal("it cannot hold " + header.shape() + ": " + complaint);
        };
    }

    private Encoding settle(Tried tried) throws IOException {
        Probe stored = tried.stored;
        Encoding encoding = tried.encoding;
        checkDepth(encoding, stored.pixels());
        checkLabels(stored);
        Companions companions = encoding.companions();
        if (companions != null
                && !companions.origin().chapterStarts().isEmpty()
                && !stored.container().matches("matroska.*|mov.*|nut|asf|ogg")) {
            extras.lose("chapters", "mkv", "mp4");
        }
        if (!header.projection().equals(Projection.FLAT) && !stored.projection().equals(header.projection())) {
            extras.lose("mark of spherical or stereo video", "mkv");
        }
        return new Encoding(
                header, options, conversion(encoding.signal(), stored), pace(stored), encoding.hasFields(), companions);
    }

    private Encoding.Pace pace(Probe stored) {
        if (options.setsRate() || options.extension().matches("webp|apng")) {
            return Encoding.Pace.FREE;
        }
        if (stored.isPicture()
                && PICTURES.matcher(options.extension()).matches()
                && !options.extension().equals("gif")) {
            return Encoding.Pace.NONE;
        }
        if (TIMED.matcher(stored.container()).matches()) {
            return ON_BEATS.matcher(stored.video().codecName()).matches() ? Encoding.Pace.BEATS : Encoding.Pace.FREE;
        }
        return stored.container().matches("avi|mpeg|ogg") ? Encoding.Pace.BEATS : Encoding.Pace.STEADY;
    }

    private void checkDepth(Encoding encoding, ProbeReport.PixelFormat pixels) throws Refusal {
        if (options.get("pix_fmt") != null) {
            return;
        }
        Format stored = pixels.format();
        String change = "ffmpeg stores " + format + " there as " + pixels.name();
        // Gray fits a palette.
        int depth = pixels.hasPalette() && format.planeCount() == 1 ? Byte.SIZE : pixels.leastDepth();
        if (depth < format.sample().bits()
                || (format.sample().isFloat() && !stored.sample().isFloat())
                || stored.planeCount() < format.planeCount()
                || (format.planeCount() > 1
                        && (stored.subsampleW() > format.subsampleW() || stored.subsampleH() > format.subsampleH()))) {
            throw new Refusal(
                    change + ", which holds less",
                    new Remedy.WriteAs("mkv", "tif", "raw"),
                    new Remedy.Encode("pix_fmt", pixels.name()));
        }
        if (header.hasAlpha()
                && !pixels.hasAlpha()
                && !encoding.splitsAlpha()
                && !options.extension().equals("webp")) {
            throw new Refusal(
                    change + ", which has no alpha", new Remedy.WriteAs("mkv", "png", "tif"), new Remedy.DropAlpha());
        }
    }

    /** The user's own filter may have changed the colours, and with them what there is to say. */
    private void checkLabels(Probe stored) throws Refusal {
        Metadata metadata = header.metadata();
        boolean takesMetadata = options.takesMetadata();
        if (!takesMetadata || metadata.icc() == null) {
            metadata.checkNeedsNoProfile();
        }
        if (!takesMetadata && (metadata.exif() != null || metadata.xmp() != null)) {
            extras.warn("it has no place for Exif or XMP data");
        }
        if (options.filter() != null || options.get("color_trc") != null || options.get("color_primaries") != null) {
            return;
        }
        Colour ours = metadata.colour();
        Colour kept = stored.signal().colour();
        if (ours.isWide()
                && !options.extension().equals("exr")
                && !kept.withMatrix(ours.matrix()).equals(ours)) {
            throw new Refusal(
                    "it cannot say that the colours are HDR or of a wide gamut",
                    new Remedy.WriteAs("mkv", "mp4"),
                    new Remedy.Drop(ReadOptions.Part.PROFILE));
        }
        Hdr hdr = header.display().hdr();
        if (!hdr.equals(Hdr.NONE) && stored.hdr().equals(Hdr.NONE)) {
            extras.lose("HDR10 light levels", "mkv", "mp4");
        }
    }

    /** Returns what the samples must become to look the same in the file, or null if they can stay. */
    private Encoding.@Nullable Conversion conversion(Signal ours, Probe stored) throws IOException {
        ProbeReport.PixelFormat pixels = stored.pixels();
        Format target = pixels.format();
        // What the user's filter hands to the encoder is its own affair.
        if (options.filter() != null && target.family() == format.family()) {
            return null;
        }
        boolean isFromRgb = format.family() == ColorFamily.RGB;
        if (isFromRgb && target.family() == ColorFamily.RGB) {
            return null;
        }
        Signal shown = switch (target.family()) {
            case RGB -> new Signal(ours.colour().withMatrix(Colour.UNSPECIFIED), SignalRange.FULL);
            case GRAY ->
                format.family() == ColorFamily.GRAY
                        ? ours
                        : new Signal(ours.colour().withMatrix(Colour.UNSPECIFIED), SignalRange.FULL);
            case YUV -> format.family() == ColorFamily.YUV ? asLabelled(ours, stored) : fresh(ours.colour(), stored);
        };
        boolean keepsLook = shown.equals(ours) && target.family() == format.family();
        if (keepsLook && target.equals(format)) {
            return null;
        }
        if (!keepsLook) {
            checkConvertible(ours, shown, stored);
        }
        return new Encoding.Conversion(pixels.hasPalette() ? "bgra" : pixels.name(), target, shown);
    }

    /** Returns our signal, with what the file says in place of that which it has no place for. */
    private Signal asLabelled(Signal ours, Probe stored) {
        FrameType type = header.type();
        Signal read = stored.signal();
        int matrix = read.colour().matrixFor(type);
        SignalRange range = read.range().orUsual(format);
        return new Signal(
                Colour.isSameMatrix(matrix, ours.colour().matrixFor(type))
                        ? ours.colour()
                        : ours.colour().withMatrix(matrix),
                range == ours.range().orUsual(format) ? ours.range() : range);
    }

    /** Returns the signal of YUV that is made from RGB or gray: the one that players assume even without a label. */
    private Signal fresh(Colour colour, Probe stored) {
        String codec = stored.video().codecName();
        int matrix = FIXED_MATRIX.matcher(codec).matches()
                ? Colour.BT470
                : colour.withMatrix(ColourNames.matrix(options.get("colorspace")))
                        .matrixFor(header.type());
        boolean isFull = codec.equals("mjpeg")
                || String.valueOf(options.get("pix_fmt")).startsWith("yuvj")
                || ColourNames.range(options.get("color_range")) == SignalRange.FULL;
        return new Signal(colour.withMatrix(matrix), isFull ? SignalRange.FULL : SignalRange.LIMITED);
    }

    private void checkConvertible(Signal ours, Signal shown, Probe stored) throws IOException {
        ProbeReport.PixelFormat pixels = stored.pixels();
        if (ColourNames.forScale(ours.colour().matrixFor(header.type())) == null) {
            throw new Refusal(
                    "it needs other samples, and ffmpeg cannot convert from their matrix", new Remedy.WriteAs("mkv"));
        }
        if (options.get("pix_fmt") == null
                && pixels.format().equals(format)
                && LOSSLESS.matcher(stored.video().codecName()).matches()) {
            throw new Refusal(
                    "it cannot say that the samples "
                            + (shown.range() == ours.range()
                                    ? "have the matrix "
                                            + ColourNames.forScale(ours.colour().matrix())
                                    : "are of full range")
                            + ", so they would have to be converted",
                    new Remedy.WriteAs("mkv"),
                    new Remedy.Encode("pix_fmt", pixels.name()));
        }
    }
}
