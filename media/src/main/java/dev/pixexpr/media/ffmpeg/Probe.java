package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Display;
import dev.pixexpr.media.Hdr;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Projection;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.SignalRange;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What ffprobe finds in a file.
 *
 * @param video the stream that is read
 * @param first that stream's first frame, if it can be decoded by itself
 */
record Probe(ToolInput source, ProbeReport report, ProbeReport.Stream video, ProbeReport.@Nullable Frame first) {
    /** The containers that ffmpeg marks with AVFMT_TS_DISCONT. */
    private static final Set<String> MAY_JUMP = Set.of("mpegts", "mpeg", "ogg", "hls", "m4v");

    private static final int NTSC_DENOMINATOR = 1001;

    static Probe of(ToolInput source) throws IOException {
        if (!source.name().contains("%") || !source.options().isEmpty()) {
            return run(source, true);
        }
        // ffmpeg takes the name of a picture with a percent sign for a pattern.
        try {
            Probe probe = run(source, true);
            return probe.container().equals("image2") ? run(source.literally(), true) : probe;
        } catch (IOException _) {
            return run(source.literally(), true);
        }
    }

    /** Looks only at what the container and the headers of the streams say. */
    static Probe briefly(ToolInput source) throws IOException {
        return run(source, false);
    }

    private static Probe run(ToolInput source, boolean withFrame) throws IOException {
        try (Tool whole = ProbeReport.start(
                        source,
                        "-show_streams",
                        "-show_format",
                        "-show_chapters",
                        "-show_pixel_formats",
                        "-show_library_versions");
                Tool frames = withFrame
                        ? ProbeReport.start(source, "-select_streams", "V:0", "-read_intervals", "%+#2", "-show_frames")
                        : null) {
            ProbeReport report = ProbeReport.read(whole);
            // Cover art counts as video, and an animated AVIF starts with a still that stands in for it.
            ProbeReport.Stream video = report.streams().stream()
                    .filter(ProbeReport.Stream::isVideo)
                    .min(Comparator.comparingInt((ProbeReport.Stream stream) ->
                                    stream.disposition().attachedPic())
                            .thenComparing(stream -> stream.nbFrames() == 1))
                    .orElseThrow(() -> new IOException("it holds no picture or video"));
            return new Probe(source, report, video, frames == null ? null : firstFrame(frames));
        }
    }

    /** The decoder will say what is wrong, if it matters. */
    private static ProbeReport.@Nullable Frame firstFrame(Tool ffprobe) {
        try {
            return ProbeReport.read(ffprobe).frames().stream().findFirst().orElse(null);
        } catch (IOException _) {
            return null;
        }
    }

    Probe withVideo(ProbeReport.Stream other) {
        return new Probe(source, report, other, first);
    }

    String container() {
        return report.format().formatName();
    }

    /** Returns whether the file is one picture in one of the formats that numbered files have. */
    boolean isPicture() {
        return container().equals("image2") || container().endsWith("_pipe");
    }

    /** From version 7.0 on, filters agree on range and matrix as they do on the pixel format. */
    boolean negotiatesColour() {
        return report.libraryVersions().stream()
                .anyMatch(library -> library.name().equals("libavfilter") && library.major() >= 10);
    }

    /**
     * Returns whether range or matrix differ between key frames, where the decoder's own guard cannot tell. Only
     * containers that may be spliced are looked through.
     */
    boolean changesColourUnseen() throws IOException {
        if (negotiatesColour()
                || !(MAY_JUMP.contains(container()) || container().matches("h264|hevc"))) {
            return false;
        }
        try (Tool ffprobe = ProbeReport.start(
                source,
                "-select_streams",
                Integer.toString(video.index()),
                "-skip_frame",
                "nokey",
                "-show_entries",
                "frame=color_range,color_space")) {
            List<ProbeReport.Frame> frames = ProbeReport.read(ffprobe).frames();
            return frames.stream()
                                    .map(frame -> ColourNames.range(frame.colorRange()) == SignalRange.FULL)
                                    .distinct()
                                    .count()
                            > 1
                    || frames.stream()
                                    .map(frame -> ColourNames.matrix(frame.colorSpace()))
                                    .filter(matrix -> matrix != Colour.UNSPECIFIED)
                                    .distinct()
                                    .count()
                            > 1;
        }
    }

    /** WebM has the alpha of VP8 and VP9 as a second stream within the first, which only libvpx decodes. */
    boolean hasHiddenAlpha() {
        return video.codecName().matches("vp[89]")
                && "1".equals(video.tags().get("alpha_mode"))
                && "yuv420p".equals(video.pixFmt());
    }

    ProbeReport.PixelFormat pixels() throws IOException {
        String name = hasHiddenAlpha() ? "yuva420p" : video.pixFmt();
        return report.pixelFormats().stream()
                .filter(format -> format.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IOException("ffmpeg cannot decode its pictures"));
    }

    Signal signal() {
        return new Signal(ColourNames.colour(video), ColourNames.range(video.colorRange()));
    }

    /** Returns the container's side data, and then the first frame's. */
    Stream<ProbeReport.SideData> sideData() {
        return Stream.concat(
                video.sideDataList().stream(), first == null ? Stream.of() : first.sideDataList().stream());
    }

    Hdr hdr() {
        List<Double> mastering = sideData()
                .filter(side -> side.redX() != null && side.maxLuminance() != null)
                .limit(1)
                .flatMap(side -> Stream.of(
                        side.redX(),
                        side.redY(),
                        side.greenX(),
                        side.greenY(),
                        side.blueX(),
                        side.blueY(),
                        side.whitePointX(),
                        side.whitePointY(),
                        side.maxLuminance(),
                        side.minLuminance()))
                .map(text -> Ratio.parse(text).value())
                .toList();
        List<Integer> light = sideData()
                .filter(side -> side.maxContent() != null)
                .limit(1)
                .flatMap(side -> Stream.of(Objects.requireNonNull(side.maxContent()), side.maxAverage()))
                .toList();
        return new Hdr(mastering, light);
    }

    /** Matroska stores the duration of a frame in nanoseconds, from which ffprobe makes 19001/317 of 60000/1001. */
    Ratio rate() {
        Ratio stated = Ratio.parse(video.avgFrameRate())
                .or(Ratio.parse(video.rFrameRate()))
                .or(Display.DEFAULT.rate());
        Ratio ntsc = new Ratio(Math.round(stated.value()) * 1000, NTSC_DENOMINATOR);
        return Math.abs(ntsc.value() / stated.value() - 1) < 1e-6 ? ntsc : stated;
    }

    char interlacing() {
        if (first != null && first.interlacedFrame() != 0) {
            return first.topFieldFirst() != 0 ? 't' : 'b';
        }
        return switch (video.fieldOrder()) {
            case "tt", "tb" -> 't';
            case "bb", "bt" -> 'b';
            default -> 'p';
        };
    }

    long length() {
        long frames = video.nbFrames() > 0
                ? video.nbFrames()
                : Math.round(report.format().duration() * rate().value());
        return frames > 0 ? frames : isPicture() && !container().equals("jpeg_pipe") ? 1 : Header.UNKNOWN_LENGTH;
    }

    Projection projection() {
        int stereoMode = 0;
        List<Integer> pose = List.of();
        for (ProbeReport.SideData side : video.sideDataList()) {
            if ("side by side".equals(side.type())) {
                stereoMode = side.inverted() == 0 ? 1 : 11;
            } else if ("top and bottom".equals(side.type())) {
                stereoMode = side.inverted() == 0 ? 3 : 2;
            } else if ("equirectangular".equals(side.projection())) {
                pose = List.of(side.yaw(), side.pitch(), side.roll());
            }
        }
        return new Projection(stereoMode, pose);
    }

    /** Time codes, the text of chapters and hints for streaming are streams in QuickTime, which its writer makes anew. */
    Origin origin() {
        List<Origin.Track> others = report.streams().stream()
                .filter(stream -> stream != video)
                .filter(stream -> !(stream.codecType().equals("data")
                        && stream.codecTagString().matches("tmcd|text|rtp ")))
                .map(Probe::track)
                .toList();
        return new Origin(
                source.file(),
                MAY_JUMP.contains(container()),
                true,
                report.format().tags(),
                report.chapters().stream()
                        .map(chapter -> chapter.startTime() - report.format().startTime())
                        .toList(),
                track(video),
                projection(),
                others,
                0,
                Origin.END);
    }

    private static Origin.Track track(ProbeReport.Stream stream) {
        Origin.Kind kind = switch (stream.codecType()) {
            case "video" -> stream.disposition().attachedPic() != 0 ? Origin.Kind.COVER : Origin.Kind.VIDEO;
            case "audio" -> Origin.Kind.AUDIO;
            case "subtitle" -> Origin.Kind.SUBTITLE;
            case "attachment" -> Origin.Kind.ATTACHMENT;
            default -> Origin.Kind.DATA;
        };
        return new Origin.Track(stream.index(), kind, stream.codecName(), stream.tags());
    }
}
