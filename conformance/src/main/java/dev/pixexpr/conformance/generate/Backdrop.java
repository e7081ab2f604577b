package dev.pixexpr.conformance.generate;

import dev.pixexpr.Size;
import dev.pixexpr.conformance.cases.Handling;
import dev.pixexpr.conformance.cases.InputClip;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.cases.Step;
import dev.pixexpr.conformance.generate.Option.Depth;
import dev.pixexpr.conformance.generate.Option.Pattern;
import dev.pixexpr.conformance.generate.Option.Trait;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What all the steps of a random scenario share: the inputs, the frame's number, and how it is asked for. */
final class Backdrop {
    static final Format GRAY = Format.of("GRAY8");

    /** Around each size of vector, and far enough past the widest for a row to have an interior. */
    private static final List<Integer> WIDTHS = List.of(
            1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 19, 31, 32, 33, 37, 63, 64, 65, 70, 127, 128, 131, 141, 200, 263, 511,
            1024, 1025, 2051, 4100);

    private static final List<Format> LAYOUTS = Stream.of(
                    "RGB24", "YUV444P8", "YUV420P8", "YUV422P8", "YUV440P8", "YUV411P8", "YUV410P8")
            .map(Format::of)
            .toList();
    private static final int MAX_INPUTS = 4;
    private static final int MAX_HEIGHT = 2_048;

    /** With a typical program, enough samples for several bands at a backend's own settings. */
    private static final int MANY_SAMPLES = 50_000;

    /** How a picture is cut. */
    private enum Cut {
        SMALL,
        TALL,
        WIDE,
        LARGE
    }

    final long frameNumber;

    /** The format of the first input, but for its samples. */
    final Format layout;

    final List<Supply.Painted> inputs = new ArrayList<>();

    private final Choices choices;
    private final Profile profile;
    private final long length;
    private final Handling handling;

    Backdrop(Choices choices, Profile profile, boolean isPipeline) {
        this.choices = choices;
        this.profile = profile;
        frameNumber = choices.below(8);
        length = choices.part(
                "length", () -> choices.chance(25) ? frameNumber + 1 + choices.below(3) : Scenario.ENDLESS);
        handling = handling(isPipeline);
        layout = choices.part("layout", () -> has(Trait.COLOUR) ? choices.oneOf(LAYOUTS) : GRAY);
        Size size = choices.part(Choices.PICTURE_SIZE, () -> size(isPipeline));
        addInput(new FrameType(layout.withSample(sample()), size.width(), size.height()));
        while (inputs.size() < MAX_INPUTS && choices.part("input", () -> has(Trait.MORE_INPUTS) && addAnotherInput())) {
            // Each round has added one.
        }
    }

    Scenario scenario(List<Step> steps, List<Integer> outputs) {
        return new Scenario(
                inputs.stream().map(Supply.Painted::input).toList(), steps, outputs, frameNumber, length, handling);
    }

    /** Returns the layout that a program has in place of its first input's: gray for colour, and colour for gray. */
    Format otherLayout(Format format) {
        return format.planeCount() > 1 ? GRAY : layout.equals(GRAY) ? LAYOUTS.getFirst() : layout;
    }

    SampleType sample() {
        int variant = choices.below(16);
        return switch (choices.weighted(List.of(Depth.values()), profile::weight)) {
            case FLOAT -> SampleType.FLOAT;
            case BYTE -> SampleType.U8;
            case SHORT -> SampleType.U16;
            case PART_OF_SHORT -> SampleType.integer(variant < 7 ? 9 + variant : variant < 13 ? 10 : 12);
            case HALF -> SampleType.HALF;
            case WIDE -> SampleType.integer(variant % 2 == 0 ? 32 : 16 + variant);
        };
    }

    private boolean has(Trait trait) {
        return choices.chance(profile.weight(trait));
    }

    /** Small pictures would be one strip and one band, so the backend is mostly told to cut them finer. */
    private Handling handling(boolean isPipeline) {
        List<Integer> threads = choices.chance(isPipeline ? 100 : 25) ? List.of(1, 3) : List.of();
        boolean warm = choices.chance(30);
        Map<String, String> options = new TreeMap<>();
        String rows = choices.oneOf(List.of("1", "2", "3", "5", "8"));
        if (choices.chance(threads.isEmpty() ? 0 : 90)) {
            options.put("rows", rows);
        }
        String way = choices.weighted(List.of("window", "plane"), each -> each.equals("window") ? 4 : 1);
        if (choices.chance(isPipeline ? 25 : 2)) {
            options.put("schedule", way);
        }
        int sizes = choices.below(100);
        options.put("sizes", sizes < 70 ? "exact" : sizes < 85 ? "any" : "auto");
        return new Handling(threads, warm, options);
    }

    private Size size(boolean isPipeline) {
        Cut cut = choices.weighted(List.of(Cut.values()), each -> switch (each) {
            case SMALL -> isPipeline ? 100 : 920;
            case TALL -> isPipeline ? 880 : 50;
            case WIDE -> isPipeline ? 16 : 28;
            case LARGE -> 1;
        });
        int width = choices.weighted(WIDTHS, each -> switch (cut) {
            case SMALL -> each > 300 ? 0 : each < 4 || each > 100 ? 1 : 2;
            case TALL -> each > 135 ? 0 : each < 4 || each > 40 ? 1 : 4;
            case WIDE -> each > 300 ? 1 : 0;
            case LARGE -> each > 60 && each < 2_000 ? 1 : 0;
        });
        int height = 1
                + switch (cut) {
                    case SMALL -> choices.usually(0, width > 40 ? 4 : 7, MAX_HEIGHT);
                    case TALL -> choices.usually(12, width > 40 ? 17 : width > 9 ? 34 : 100, MAX_HEIGHT);
                    case WIDE -> choices.usually(0, 2, MAX_HEIGHT);
                    case LARGE ->
                        choices.usually(
                                MANY_SAMPLES / Math.max(width, 60), 2 * MANY_SAMPLES / Math.max(width, 60), MAX_HEIGHT);
                };
        return new Size(width, Math.min(height, 2 * MANY_SAMPLES / width));
    }

    private boolean addAnotherInput() {
        FrameType first = inputs.getFirst().type();
        Format format = choices.chance(50) ? first.format().withSample(sample()) : first.format();
        format = choices.chance(20) ? GRAY.withSample(format.sample()) : format;
        addInput(
                has(Trait.OTHER_SIZE)
                        ? new FrameType(format, 1 + choices.below(9), 1 + choices.below(4))
                        : new FrameType(format, first.width(), first.height()));
        return true;
    }

    private void addInput(FrameType type) {
        // No other pattern has samples beyond the depth.
        SampleType sample = type.format().sample();
        int beyond = sample.bits() < Byte.SIZE * sample.bytes() ? 4 : 1;
        Pattern pattern = choices.weighted(
                List.of(Pattern.values()), each -> profile.weight(each) * (each == Pattern.BITS ? beyond : 1));
        Painter picture = new Painter(type, pattern, choices.below(1000));
        int padding = choices.part("padding", () -> choices.chance(40) ? 1 + choices.below(20) : 0);
        int skew = choices.part("skew", () -> choices.chance(20) ? 1 + choices.below(63) : 0);
        inputs.add(new Supply.Painted(picture, new InputClip(picture.paint(0), new TreeMap<>(), padding, skew)));
    }
}
