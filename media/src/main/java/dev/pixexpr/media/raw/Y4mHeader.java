package dev.pixexpr.media.raw;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Display;
import dev.pixexpr.media.Hdr;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.SignalRange;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first line of a Y4M stream, as ffmpeg and vspipe write it. */
public final class Y4mHeader {
    public static final String MAGIC = "YUV4MPEG2";

    private static final Pattern COLOUR =
            Pattern.compile("mono(\\d*)|(\\d{3})(?:p(\\d+|h|s)|(jpeg|mpeg2|paldv|alpha))?");
    private static final Map<String, String> SITINGS = Map.of("jpeg", "center", "mpeg2", "left", "paldv", "topleft");

    /** Of any other tag, ffmpeg reads only as much as is one of these. */
    private static final Pattern KNOWN_TO_FFMPEG =
            Pattern.compile("mono(9|10|12|16)?|411|(420|422|444)(p(9|10|12|14|16)|jpeg|mpeg2|paldv|alpha)?");

    /** The siting of the bare tag {@code C420}. */
    private static final String UNSPECIFIED = "unspecified";

    private Y4mHeader() {}

    /** Reads the tags that follow the magic word. They may come in any order. */
    static Header parse(String line, Consumer<String> warnings) throws IOException {
        Map<String, String> tags = new HashMap<>();
        for (String tag : line.strip().split(" +", -1)) {
            int split = tag.startsWith("X") ? tag.indexOf('=') + 1 : Math.min(1, tag.length());
            tags.put(tag.substring(0, split), tag.substring(split));
        }
        String colour =
                tags.getOrDefault("C", tags.getOrDefault("XYSCSS=", "420jpeg")).toLowerCase(Locale.ROOT);
        Matcher parts = COLOUR.matcher(colour);
        if (!parts.matches()) {
            throw unknown(colour);
        }
        FrameType type = Header.checkedType(format(parts), side(tags, "W"), side(tags, "H"));
        String suffix = Objects.requireNonNullElse(parts.group(4), "");
        String interlacing = tags.getOrDefault("I", "p");
        if (!interlacing.matches("[ptb?]")) {
            warnings.accept("its interlacing `I" + interlacing + "` is passed on as unknown");
            interlacing = "?";
        }
        Ratio rate = ratio(tags, "F", Display.DEFAULT.rate());
        Display display = new Display(
                Display.Times.STATED,
                rate,
                rate.or(Display.DEFAULT.rate()).inverse(),
                ratio(tags, "A", Ratio.UNKNOWN),
                interlacing.charAt(0),
                colour.equals("420") ? UNSPECIFIED : SITINGS.get(suffix),
                Hdr.NONE,
                null);
        SignalRange range = switch (tags.getOrDefault("XCOLORRANGE=", "").toUpperCase(Locale.ROOT)) {
            case "FULL" -> SignalRange.FULL;
            case "LIMITED" -> SignalRange.LIMITED;
            default -> SignalRange.UNKNOWN;
        };
        String claimed = tags.getOrDefault("XLENGTH=", "");
        long length = claimed.matches("\\d{1,18}") ? Long.parseLong(claimed) : Header.UNKNOWN_LENGTH;
        return new Header(
                type,
                suffix.equals("alpha") ? Alpha.STRAIGHT : Alpha.NONE,
                0,
                range,
                display,
                Metadata.NONE,
                length,
                0,
                null);
    }

    private static Format format(Matcher colour) throws IOException {
        String mono = colour.group(1);
        String name = mono == null
                ? "YUV" + colour.group(2) + "P" + Objects.requireNonNullElse(colour.group(3), "8")
                // vspipe writes GRAYS as mono32.
                : "GRAY" + (mono.isEmpty() ? "8" : mono.equals("32") ? "S" : mono);
        try {
            return Format.of(name);
        } catch (IllegalArgumentException _) {
            throw unknown(colour.group());
        }
    }

    private static IOException unknown(String colour) {
        return new IOException("its colour tag `C" + colour + "` is unknown");
    }

    private static int side(Map<String, String> tags, String tag) throws IOException {
        String value = tags.get(tag);
        if (value == null || !value.matches("\\d+")) {
            throw new IOException("its header has no " + (tag.equals("W") ? "width" : "height"));
        }
        return new BigInteger(value).min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
    }

    private static Ratio ratio(Map<String, String> tags, String tag, Ratio absent) throws IOException {
        String value = tags.getOrDefault(tag, absent.toString());
        if (!value.matches("\\d+:\\d+")) {
            throw new IOException("its tag `" + tag + value + "` is not a ratio such as " + tag + "25:1");
        }
        return Ratio.parse(value);
    }

    /** Refuses pictures that Y4M cannot hold, and warns of what its readers may get wrong. */
    public static void check(Header header, Consumer<String> warnings) throws Refusal {
        Format format = header.type().format();
        if (format.family() == ColorFamily.RGB) {
            throw new Refusal("Y4M cannot hold " + format, new Remedy.WriteAs("png", "tif", "mkv", "raw"));
        }
        if (format.equals(Format.of("GRAYH")) || format.equals(Format.of("GRAY32"))) {
            throw new Refusal(
                    "Y4M cannot hold " + format,
                    new Remedy.WriteAs("tif", "raw"),
                    new Remedy.UseFormat(Format.of("GRAYS"), false));
        }
        if (header.hasAlpha() && !format.equals(Format.of("YUV444P8"))) {
            throw new Refusal(
                    "Y4M cannot hold alpha beside " + format,
                    new Remedy.WriteAs("png", "tif", "mkv"),
                    new Remedy.DropAlpha());
        }
        header.metadata().checkNeedsNoProfile();
        if (!KNOWN_TO_FFMPEG.matcher(colour(header)).matches()) {
            warnings.accept("vspipe and pixexpr know " + format + " in Y4M, but ffmpeg would misread it");
        }
        Colour colour = header.metadata().colour();
        FrameType type = header.type();
        if (colour.isWide() || !Colour.isSameMatrix(colour.matrixFor(type), Colour.UNKNOWN.matrixFor(type))) {
            warnings.accept("Y4M cannot name a colour space, so tell its reader: primaries " + colour.primaries()
                    + ", transfer " + colour.transfer() + " and matrix " + colour.matrix() + " of H.273");
        }
    }

    /** Returns the whole line. Old readers take at most 96 bytes, so an input's private tags are not passed on. */
    static String format(Header header, SignalRange range) {
        FrameType type = header.type();
        Display display = header.display();
        String colour = colour(header);
        return MAGIC + " W" + type.width() + " H" + type.height() + " F" + display.rate() + " I" + display.interlacing()
                + " A" + display.aspect() + " C" + colour
                + (colour.startsWith("mono") || header.hasAlpha() ? "" : " XYSCSS=" + colour.toUpperCase(Locale.ROOT))
                + (range == SignalRange.UNKNOWN ? "" : " XCOLORRANGE=" + range) + "\n";
    }

    private static String colour(Header header) {
        Format format = header.type().format();
        int bits = format.sample().bits();
        if (format.family() == ColorFamily.GRAY) {
            return bits == Byte.SIZE ? "mono" : "mono" + bits;
        }
        String tag =
                format.toString().toLowerCase(Locale.ROOT).replace("yuv", "").replace("p8", "");
        if (!tag.equals("420")) {
            return header.hasAlpha() ? tag + "alpha" : tag;
        }
        return tag
                + switch (header.display().siting()) {
                    case "left" -> "mpeg2";
                    case "topleft" -> "paldv";
                    case UNSPECIFIED -> "";
                    case null, default -> "jpeg";
                };
    }
}
