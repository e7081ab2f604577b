package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Display;
import dev.pixexpr.media.Hdr;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.SignalRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The command that encodes a file.
 *
 * @param conversion what the samples are converted to, or null if they are at most repacked
 * @param hasFields whether the encoder is told to code fields
 * @param companions what else is copied, or null
 */
record Encoding(
        Header header,
        EncoderOptions options,
        @Nullable Conversion conversion,
        Pace pace,
        boolean hasFields,
        @Nullable Companions companions) {
    /** A pixel format, and the meaning of its samples. */
    record Conversion(String pixelFormat, Format format, Signal signal) {}

    /** What a file can say of time. */
    enum Pace {
        /** Each frame has its own. */
        FREE,
        /** Frames lie on the beats of a constant rate, and some beats may be empty. */
        BEATS,
        /** Only a rate. */
        STEADY,
        /** Nothing: it is a picture. */
        NONE
    }

    Encoding withCompanions(@Nullable Companions others) {
        return new Encoding(header, options, conversion, pace, hasFields, others);
    }

    /** Returns what the samples mean. An option that names a range or a matrix of YUV corrects the label. */
    Signal signal() {
        Colour colour = header.metadata().colour();
        if (header.type().format().family() != ColorFamily.YUV) {
            return new Signal(colour.withMatrix(Colour.UNSPECIFIED), header.range());
        }
        String matrix = options.get("colorspace");
        String range = options.get("color_range");
        return new Signal(
                matrix == null ? colour : colour.withMatrix(ColourNames.matrix(matrix)),
                range == null ? header.range() : ColourNames.range(range));
    }

    /** AVIF has alpha as a second picture. */
    boolean splitsAlpha() {
        return header.hasAlpha() && options.extension().equals("avif");
    }

    /**
     * Returns ffmpeg's arguments.
     *
     * @param start the time of the first frame in its own file
     * @param output the last arguments of the output, with its name
     */
    List<String> arguments(FrameFeed feed, double start, boolean isTrial, List<String> output) {
        Signal signal = signal();
        List<String> arguments = new ArrayList<>(List.of("-y"));
        arguments.addAll(feed.options());
        arguments.addAll(List.of("-color_range", ColourNames.name(signal.range())));
        arguments.addAll(List.of("-colorspace", Integer.toString(signal.colour().matrix())));
        // The frames keep their place beside other streams, and ffmpeg cuts them all together.
        boolean hasCompany = companions != null && !isTrial;
        double offset = hasCompany ? start : 0;
        arguments.addAll(List.of("-itsoffset", seconds(offset), "-i", "pipe:0"));
        if (companions != null) {
            arguments.addAll(companions.inputs(isTrial));
            arguments.addAll(companions.tags());
        }
        arguments.addAll(List.of("-map", "0:0", "-filter:0", filters(signal)));
        arguments.addAll(videoOptions());
        arguments.addAll(options.arguments(header));
        if (splitsAlpha()) {
            SampleType sample = (conversion == null ? header.type().format() : conversion.format).sample();
            arguments.addAll(List.of(
                    "-map",
                    "0:0",
                    "-filter:1",
                    "alphaextract," + new Signal(Colour.UNKNOWN, SignalRange.FULL).label()));
            arguments.addAll(List.of("-pix_fmt:1", RawVideo.planar(new Format(ColorFamily.GRAY, sample, 0, 0), false)));
        }
        if (companions != null) {
            arguments.addAll(companions.streams());
            if (hasCompany && companions.isCut()) {
                arguments.addAll(List.of("-ss", seconds(offset)));
                arguments.addAll(Double.isFinite(end()) ? List.of("-t", seconds(end())) : List.of());
            }
        }
        arguments.addAll(output);
        if (hasCompany && companions != null) {
            arguments.addAll(companions.furtherOutputs());
        }
        return arguments;
    }

    /** Returns the seconds after which ffmpeg ends all the streams, or infinity. A user's filter may stretch the frames. */
    double end() {
        return companions == null || options.filter() != null ? Double.POSITIVE_INFINITY : companions.seconds();
    }

    private static String seconds(double value) {
        return Math.round(value * 1e6) + "us";
    }

    private List<String> videoOptions() {
        Display display = header.display();
        List<String> arguments = new ArrayList<>();
        if (!options.setsRate()) {
            Ratio tick = pace == Pace.FREE ? display.tick() : display.rate().inverse();
            // A further video of the input keeps its own times.
            String streams = splitsAlpha() ? ":v" : ":0";
            arguments.addAll(List.of("-fps_mode:v", "passthrough", "-enc_time_base" + streams, tick.toString()));
        }
        Format format = conversion == null ? header.type().format() : conversion.format;
        if (format.family() == ColorFamily.YUV
                && (conversion == null ? signal() : conversion.signal).range() == SignalRange.FULL) {
            // From version 7.1 on, FFV1 and others otherwise ask for limited range.
            arguments.addAll(List.of("-color_range:0", "pc"));
        }
        if (hasFields) {
            arguments.addAll(List.of("-flags:0", "+ildct+ilme"));
        }
        String siting = display.siting();
        if (siting != null && conversion == null) {
            arguments.addAll(List.of("-chroma_sample_location:0", siting));
        }
        Hdr hdr = display.hdr();
        if ("libx265".equals(options.codec()) && !hdr.equals(Hdr.NONE) && options.get("x265-params") == null) {
            arguments.addAll(List.of("-x265-params:0", x265Parameters(hdr)));
        }
        return arguments;
    }

    /** Before version 7.0, ffmpeg tells only the container of HDR10's metadata, and televisions look in the stream. */
    private static String x265Parameters(Hdr hdr) {
        List<String> parameters = new ArrayList<>();
        List<Double> values = hdr.mastering();
        if (!values.isEmpty()) {
            Object[] units = IntStream.of(2, 3, 4, 5, 0, 1, 6, 7, 8, 9)
                    .mapToObj(index -> Math.round(values.get(index) * (index < 8 ? 50_000 : 10_000)))
                    .toArray();
            parameters.add(
                    String.format(Locale.ROOT, "master-display=G(%d,%d)B(%d,%d)R(%d,%d)WP(%d,%d)L(%d,%d)", units));
        }
        if (!hdr.light().isEmpty()) {
            parameters.add(
                    "max-cll=" + hdr.light().getFirst() + "," + hdr.light().getLast());
        }
        return String.join(":", parameters);
    }

    /** Every conversion is spelt out, since ffmpeg's own assume BT.601 and limited range, or differ between versions. */
    private String filters(Signal signal) {
        Display display = header.display();
        FrameType type = header.type();
        List<String> filters = new ArrayList<>();
        filters.add(signal.label() + ":field_mode="
                + (!display.isInterlaced() ? "prog" : display.interlacing() == 't' ? "tff" : "bff"));
        if (display.aspect().isKnown()) {
            filters.add("setsar=r=" + display.aspect().numerator() + "/"
                    + display.aspect().denominator() + ":max=65535");
        }
        if (conversion != null) {
            filters.add("scale=flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp:interl=-1"
                    + side("in", signal, type)
                    + side("out", conversion.signal, new FrameType(conversion.format, type.width(), type.height())));
            filters.add("format=" + conversion.pixelFormat);
            filters.add(conversion.signal.label());
        }
        String own = options.filter();
        if (own != null) {
            filters.add(own);
        }
        if (options.needsPalette()) {
            // A palette for each frame keeps up to 256 colours exactly, and needs no memory of other frames.
            filters.add("split[frames][colours];[colours]palettegen=stats_mode=single:reserve_transparent="
                    + header.hasAlpha() + "[palette];[frames][palette]paletteuse=new=1");
        }
        return String.join(",", filters);
    }

    private static String side(String side, Signal signal, FrameType type) {
        Format format = type.format();
        SignalRange range = format.family() == ColorFamily.RGB
                ? SignalRange.FULL
                : signal.range().orUsual(format);
        String matrix = ColourNames.forScale(signal.colour().matrixFor(type));
        return ":" + side + "_range=" + ColourNames.name(range)
                + (format.family() == ColorFamily.YUV && matrix != null ? ":" + side + "_color_matrix=" + matrix : "");
    }
}
