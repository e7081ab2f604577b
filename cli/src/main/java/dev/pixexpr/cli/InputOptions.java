package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Property;
import dev.pixexpr.job.InputSpec;
import dev.pixexpr.job.Statistics;
import dev.pixexpr.job.Window;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.files.Inputs;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that say what to read. */
final class InputOptions {
    private static final String ALPHA = "alpha";
    private static final String TAKE_EXAMPLE = "x=alpha, x=bands:3,2,1, x=page:2, x=indices or x=no-nodata";

    @Option(
            names = {"-i", "--input"},
            paramLabel = "INPUT",
            description =
                    "The next of x, y, z, ...: a picture or video, a folder or a pattern, in%%04d.png, - (Y4M), raw:FORMAT:WxH:PATH or blank:FORMAT:WxH[:FRAMES].")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--take",
            paramLabel = "x=PART",
            description = "Read a part of an input: alpha, bands:3,2,1, page:2, indices (of a palette) or no-nodata.")
    private List<String> parts = new ArrayList<>();

    @Option(
            names = "--convert",
            paramLabel = "x=FORMAT",
            description = "Convert an input to a format, so that it looks the same.")
    private List<String> conversions = new ArrayList<>();

    @Option(names = "--prop", paramLabel = "x.NAME=VALUE", description = "Give every frame of an input a property.")
    private List<String> properties = new ArrayList<>();

    @Option(
            names = "--stats",
            description =
                    "Give input frames PlaneStatsMin, PlaneStatsMax and PlaneStatsAverage, and PlaneStats1Min and so on.")
    private boolean stats;

    @Option(names = "--drop-metadata", description = "Leave out Exif, XMP, comments, tags, chapters and data streams.")
    private boolean dropMetadata;

    @Option(names = "--drop-profile", description = "Leave out the colour profile, the gamma and the marks of HDR.")
    private boolean dropProfile;

    /** Returns whether there is an input. */
    boolean isGiven() {
        return !names.isEmpty();
    }

    void checkGiven() {
        if (!isGiven()) {
            throw new UsageException("there is no input; give one with -i INPUT, or use -i blank:FORMAT:WxH");
        }
    }

    boolean wantsStats() {
        return stats;
    }

    List<Header> headers(Streams streams) throws IOException {
        try (Resources resources = new Resources()) {
            return openPlain(streams, resources).stream().map(Window::header).toList();
        }
    }

    static List<FrameType> types(List<Window> inputs) {
        return inputs.stream().map(input -> input.header().type()).toList();
    }

    /** Returns the first frames of each input, with their properties: at least one, and at most {@code limit}. */
    List<List<Frame>> frames(Streams streams, int limit) throws IOException {
        try (Resources resources = new Resources()) {
            List<List<Frame>> frames = new ArrayList<>();
            for (Window input : open(streams, resources)) {
                frames.add(input.firstFrames(limit));
            }
            return frames;
        }
    }

    /** Opens the inputs, whose frames get every property that a program might read. */
    List<Window> open(Streams streams, Resources resources) throws IOException {
        List<Window> inputs = openPlain(streams, resources);
        for (Window input : stats ? inputs : List.<Window>of()) {
            FrameType type = input.header().type();
            input.measureWith(resources.add(new Statistics(type, Statistics.namesFor(type), Engine.auto())));
        }
        return inputs;
    }

    /** Opens the inputs and reads their headers. Standard input can be opened only once. */
    List<Window> openPlain(Streams streams, Resources resources) throws IOException {
        return InputSpec.open(specs(), new Inputs(streams.in(), streams::warn), resources);
    }

    List<InputSpec> specs() {
        return IntStream.range(0, names.size()).mapToObj(this::spec).toList();
    }

    private InputSpec spec(int input) {
        ReadOptions options =
                dropMetadata ? ReadOptions.DEFAULT.without(ReadOptions.Part.METADATA) : ReadOptions.DEFAULT;
        options = dropProfile ? options.without(ReadOptions.Part.PROFILE) : options;
        List<String> taken = values("--take", parts, TAKE_EXAMPLE, input);
        for (String part : taken) {
            options = take(options, part);
        }
        Map<String, Property> given = new LinkedHashMap<>();
        properties.stream()
                .map(text -> PropertySetting.parse(text, names.size()))
                .filter(setting -> setting.input() == input)
                .forEach(setting -> given.put(setting.name(), setting.value()));
        List<String> formats = values("--convert", conversions, "y=YUV420P8", input);
        return new InputSpec(
                FileNames.location(names.get(input)),
                options,
                taken.contains(ALPHA),
                formats.isEmpty() ? null : format(formats.getLast()),
                given);
    }

    private List<String> values(String option, List<String> texts, String example, int input) {
        return texts.stream()
                .map(text -> InputSetting.parse(option, text, example, names.size()))
                .filter(setting -> setting.input() == input)
                .map(InputSetting::value)
                .toList();
    }

    private static ReadOptions take(ReadOptions options, String part) {
        String numbers = part.substring(part.indexOf(':') + 1);
        if (part.matches("bands?:\\d{1,9}(,\\d{1,9})*")) {
            return options.withBands(
                    Stream.of(numbers.split(",", -1)).map(Integer::valueOf).toList());
        }
        if (part.matches("page:\\d{1,9}")) {
            return options.withPage(Integer.parseInt(numbers));
        }
        return switch (part) {
            case ALPHA -> options;
            case "indices" -> options.withIndices();
            case "no-nodata" -> options.without(ReadOptions.Part.NO_DATA);
            default -> throw InputSetting.malformed("--take", part, TAKE_EXAMPLE);
        };
    }

    private static Format format(String name) {
        try {
            return Format.of(name);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--convert: " + e.getMessage());
        }
    }
}
