package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Animation;
import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Display;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.MetadataBlock;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the header of a file that ffmpeg decodes. */
record Description(Assembly assembly, Clock clock) {
    private static final Pattern DYNAMIC_HDR = Pattern.compile("SMPTE2094|DOVI|Dolby Vision|Vivid");

    /** This profile of Dolby Vision has a colour space of its own, which no other player can show. */
    private static final int DOLBY_ONLY = 5;

    Header header(ReadOptions options) throws IOException {
        Probe probe = assembly.probe();
        ProbeReport.PixelFormat stored = probe.pixels();
        checkColourSpace(stored.name());
        if (options.indices() && (stored.hasPalette() || probe.container().equals("gif"))) {
            throw new Refusal(
                    "the numbers of a palette are read only from PNG and TIFF",
                    new Remedy.Other("convert it to one of those, with its palette"));
        }
        Format format = format(stored.format());
        Signal signal = assembly.signal();
        Colour colour = format.family() == ColorFamily.YUV
                ? signal.colour()
                : signal.colour().withMatrix(Colour.UNSPECIFIED);
        boolean hasAlpha = stored.hasAlpha() || assembly.alpha() != null;
        FrameType type = assembly.type(format);
        return new Header(
                type,
                !hasAlpha ? Alpha.NONE : assembly.isPremultiplied() ? Alpha.PREMULTIPLIED : Alpha.STRAIGHT,
                0,
                signal.range(),
                display(),
                assembly.metadata()
                        .upright(assembly.transposes(), type)
                        .withColour(colour)
                        .plus(bound()),
                probe.length(),
                0,
                assembly.origin());
    }

    private List<MetadataBlock> bound() {
        return assembly.probe()
                .sideData()
                .map(this::boundName)
                .filter(Objects::nonNull)
                .distinct()
                .map(MetadataBlock::bound)
                .toList();
    }

    /** Names what lies within the coded frames or describes them, and so has no way through a pipe to an encoder. */
    private @Nullable String boundName(ProbeReport.SideData side) {
        String type = side.sideDataType();
        if (type.contains("Closed Captions")) {
            return "closed captions";
        }
        if (DYNAMIC_HDR.matcher(type).find()) {
            return "dynamic HDR metadata";
        }
        if (type.startsWith("ICC") && assembly.metadata().icc() == null) {
            return MetadataBlock.PROFILE;
        }
        String projection = side.projection();
        return projection == null || projection.matches("equirectangular|rectilinear")
                ? null
                : projection + " projection";
    }

    private void checkColourSpace(String pixelFormat) throws Refusal {
        String space = pixelFormat.startsWith("xyz")
                ? "CIE XYZ"
                : pixelFormat.startsWith("bayer")
                        ? "a sensor's mosaic"
                        : assembly.probe().sideData().anyMatch(side -> side.dvProfile() == DOLBY_ONLY)
                                ? "Dolby Vision's IPT"
                                : null;
        if (space != null) {
            throw new Refusal(
                    "its samples are " + space + ", not gray, RGB or YUV",
                    new Remedy.Other("convert it with ffmpeg first"));
        }
    }

    /** Chroma grows to full size where ffmpeg could not otherwise turn it or lay alpha beside it. */
    private Format format(Format stored) {
        boolean joinsAlpha = assembly.alpha() != null;
        if (joinsAlpha && stored.family() == ColorFamily.GRAY) {
            return new Format(ColorFamily.RGB, stored.sample(), 0, 0);
        }
        boolean grows = (assembly.transposes() && stored.subsampleW() != stored.subsampleH())
                || (joinsAlpha && stored.sample().bits() == 12);
        return grows ? new Format(stored.family(), stored.sample(), 0, 0) : stored;
    }

    private Display display() throws IOException {
        Probe probe = assembly.probe();
        Ratio aspect = Ratio.parse(probe.video().sampleAspectRatio()).or(Ratio.UNKNOWN);
        List<GeometryStep.Turn> turns = assembly.steps().stream()
                .flatMap(step -> step instanceof GeometryStep.Turn turn && turn.orientation() > 1
                        ? Stream.of(turn)
                        : Stream.of())
                .toList();
        String siting = probe.video().chromaLocation();
        // Once turned, fields are no longer rows in the same order, and chroma at an edge is at another.
        return new Display(
                assembly.origin() == null && assembly.plays().isEmpty() ? Display.Times.ASSUMED : Display.Times.STATED,
                probe.rate(),
                clock.tick(),
                assembly.transposes() ? aspect.inverse() : aspect,
                turns.isEmpty() ? probe.interlacing() : 'p',
                turns.isEmpty() || "center".equals(siting) ? siting : null,
                probe.hdr(),
                animation());
    }

    private @Nullable Animation animation() throws IOException {
        if (assembly.plays().isEmpty()) {
            return null;
        }
        Probe probe = assembly.probe();
        List<ToolInput.Span> frames = probe.source().spans(probe.video().index(), Long.MAX_VALUE);
        double last = frames.isEmpty() ? 0 : frames.getLast().duration();
        return new Animation(
                assembly.plays().getAsInt(), last > 0 ? last : 1 / probe.rate().value());
    }
}
