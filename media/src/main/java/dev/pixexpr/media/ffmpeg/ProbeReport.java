package dev.pixexpr.media.ffmpeg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.SampleType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What ffprobe prints as JSON. It leaves out what it does not know, and the constructors fill that in. */
record ProbeReport(
        List<Stream> streams,
        List<Frame> frames,
        List<Packet> packets,
        List<Chapter> chapters,
        List<PixelFormat> pixelFormats,
        List<Library> libraryVersions,
        Container format) {
    private static final Gson JSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .create();

    ProbeReport {
        streams = requireNonNullElse(streams, List.of());
        frames = requireNonNullElse(frames, List.of());
        packets = requireNonNullElse(packets, List.of());
        chapters = requireNonNullElse(chapters, List.of());
    }

    record Container(String formatName, double startTime, double duration, Map<String, String> tags) {
        Container {
            tags = anyCase(tags);
        }
    }

    record Stream(
            int index,
            @Nullable String id,
            String codecType,
            String codecName,
            String codecTagString,
            int width,
            int height,
            @Nullable String pixFmt,
            @Nullable String sampleAspectRatio,
            @Nullable String colorRange,
            @Nullable String colorSpace,
            @Nullable String colorTransfer,
            @Nullable String colorPrimaries,
            @Nullable String chromaLocation,
            String fieldOrder,
            @Nullable String rFrameRate,
            @Nullable String avgFrameRate,
            @Nullable String timeBase,
            long nbFrames,
            Disposition disposition,
            Map<String, String> tags,
            List<SideData> sideDataList) {
        Stream {
            codecType = requireNonNullElse(codecType, "data");
            codecName = requireNonNullElse(codecName, codecTagString);
            fieldOrder = requireNonNullElse(fieldOrder, "");
            tags = anyCase(tags);
            sideDataList = requireNonNullElse(sideDataList, List.of());
        }

        boolean isVideo() {
            return codecType.equals("video");
        }
    }

    record Disposition(int attachedPic) {}

    record Frame(
            int interlacedFrame,
            int topFieldFirst,
            @Nullable String colorRange,
            @Nullable String colorSpace,
            List<SideData> sideDataList) {
        Frame {
            sideDataList = requireNonNullElse(sideDataList, List.of());
        }
    }

    record Packet(@Nullable Double ptsTime, @Nullable Double dtsTime, double durationTime, String flags) {}

    record Library(String name, int major) {}

    record Chapter(double startTime) {}

    /** Each kind has only its own fields. */
    record SideData(
            String sideDataType,
            @Nullable String displaymatrix,
            @Nullable String redX,
            @Nullable String redY,
            @Nullable String greenX,
            @Nullable String greenY,
            @Nullable String blueX,
            @Nullable String blueY,
            @Nullable String whitePointX,
            @Nullable String whitePointY,
            @Nullable String maxLuminance,
            @Nullable String minLuminance,
            @Nullable Integer maxContent,
            int maxAverage,
            int cropTop,
            int cropBottom,
            int cropLeft,
            int cropRight,
            int dvProfile,
            @Nullable String projection,
            int yaw,
            int pitch,
            int roll,
            @Nullable String type,
            int inverted) {
        SideData {
            sideDataType = requireNonNullElse(sideDataType, "");
        }
    }

    record PixelFormat(
            String name, int nbComponents, int log2ChromaW, int log2ChromaH, Flags flags, List<Component> components) {
        boolean hasAlpha() {
            return flags.alpha() != 0;
        }

        boolean hasPalette() {
            return flags.palette() != 0;
        }

        /** Returns the format that holds the samples without loss. */
        Format format() {
            int colours = nbComponents - (hasAlpha() ? 1 : 0);
            ColorFamily family = flags.rgb() != 0 || hasPalette()
                    ? ColorFamily.RGB
                    : colours == 1 ? ColorFamily.GRAY : ColorFamily.YUV;
            int bits = Math.max(
                    Byte.SIZE,
                    components.stream().mapToInt(Component::bitDepth).max().orElse(0));
            SampleType sample = new SampleType(bits, name.matches(".*f(16|32).e"));
            return new Format(family, sample, log2ChromaW, log2ChromaH);
        }

        /** Returns the bits of the shallowest colour; a palette has room for 256 colours in all. */
        int leastDepth() {
            return hasPalette()
                    ? 0
                    : components.stream()
                            .limit(format().planeCount())
                            .mapToInt(Component::bitDepth)
                            .min()
                            .orElse(0);
        }
    }

    record Flags(int rgb, int palette, int alpha) {}

    record Component(int bitDepth) {}

    /** Runs ffprobe. A caller that needs several reports starts them all before it reads one. */
    static Tool start(ToolInput source, String... questions) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-of", "json"));
        arguments.addAll(List.of(questions));
        arguments.addAll(source.arguments());
        return new Tool("ffprobe", source.folder(), arguments);
    }

    /** What ffprobe complains of on the way is left for the decoder to find, as it may lie in a stream that is copied. */
    static ProbeReport read(Tool ffprobe) throws IOException {
        String json = new String(ffprobe.output().readAllBytes(), UTF_8);
        ffprobe.awaitStatus();
        return JSON.fromJson(json, ProbeReport.class);
    }

    private static Map<String, String> anyCase(@Nullable Map<String, String> tags) {
        Map<String, String> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        map.putAll(requireNonNullElse(tags, Map.of()));
        return map;
    }
}
