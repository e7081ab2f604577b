package dev.pixexpr.cli;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Inspector;
import dev.pixexpr.Losses;
import dev.pixexpr.Reading;
import dev.pixexpr.Request;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.job.FrameLoop;
import dev.pixexpr.job.FrameRange;
import dev.pixexpr.job.Window;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "inspect",
        customSynopsis = "pixexpr inspect -i INPUT... (-e PROGRAM | -f FILE)... [--at X,Y] [--count] [OPTIONS]",
        description = "Find out why a picture is wrong: show the values at one pixel, or count what is NaN or clipped.")
final class InspectCommand implements Callable<Integer> {
    private static final Pattern PIXEL = Pattern.compile("(\\d{1,9}), ?(\\d{1,9})");

    private final Streams streams;

    /** Summed over the frames, in the order of the stages. */
    private final Map<String, Losses> totals = new LinkedHashMap<>();

    @Option(
            names = "--at",
            paramLabel = "X,Y",
            description = "Show the inputs, stages and variables at this pixel of the first chosen frame.")
    private @Nullable String pixel;

    @Option(
            names = "--count",
            description = "Count the samples that are NaN or clipped in each stage. Without --at this is what it does.")
    private boolean count;

    @Option(names = "--frames", paramLabel = "FIRST:LAST", description = "Only these frames, counted from 0.")
    private String frames = ":";

    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private ProgramOptions program = new ProgramOptions();

    @Mixin
    private EngineOptions engineOptions = new EngineOptions();

    InspectCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        input.checkGiven();
        boolean counts = count || pixel == null;
        FrameRange chosen = FramesOption.parse(frames);
        FrameRange range = counts ? chosen : new FrameRange(chosen.first(), chosen.first());
        FilterSpec options = program.spec(List.of(), streams);
        Set<Diagnostic> told = new HashSet<>();
        Engine engine = engineOptions.engine(streams).withWarnings(warning -> {
            if (told.add(warning)) {
                streams.report(warning);
            }
        });
        try (Resources resources = new Resources()) {
            List<Window> inputs = input.open(streams, resources);
            FilterSpec spec = options.withInputs(InputOptions.types(inputs));
            // This filter never runs. It tells the loop which frames to keep.
            try (Filter plain = Engine.named("reference").withWarnings(_ -> {}).compile(spec);
                    Inspector<Reading> readings = pixel == null ? null : inspectPixel(engine, spec, pixel);
                    Inspector<Losses> losses = counts ? engine.countLosses(spec) : null) {
                new FrameLoop(plain, inputs, range, streams::warn).forEachFrame(number -> {
                    Request request = Request.ofClips(inputs).withFrameNumber(number);
                    if (readings != null && number == range.first()) {
                        readings.apply(request).forEach(this::print);
                    }
                    if (losses != null) {
                        losses.apply(request)
                                .forEach(found ->
                                        totals.merge(name(found.stage(), found.plane()), found, InspectCommand::sum));
                    }
                });
            }
        }
        totals.forEach((name, sum) -> streams.out()
                .println(name + ": " + sum.notANumber() + " NaN, " + sum.tooLow() + " too low, " + sum.tooHigh()
                        + " too high"));
        return Exit.OK;
    }

    private static Inspector<Reading> inspectPixel(Engine engine, FilterSpec spec, String text) {
        Matcher place = PIXEL.matcher(text);
        if (!place.matches()) {
            throw new UsageException("--at takes a column and a row, such as 100,50, not `" + text + "`");
        }
        try {
            return engine.inspectPixel(spec, Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--at: " + e.getMessage());
        }
    }

    private void print(Reading reading) {
        streams.out()
                .println(name(reading.clip(), reading.plane()) + " at " + reading.column() + "," + reading.row() + ": "
                        + number(reading.sample()));
        reading.variables().forEach((name, value) -> streams.out().println("    " + name + " = " + number(value)));
    }

    private static Losses sum(Losses one, Losses other) {
        return new Losses(
                one.stage(),
                one.plane(),
                one.notANumber() + other.notANumber(),
                one.tooLow() + other.tooLow(),
                one.tooHigh() + other.tooHigh());
    }

    private static String name(String clip, int plane) {
        return clip + "^" + plane;
    }

    /** The fewest digits that tell the float, and no point after a whole number. */
    private static String number(float value) {
        return Float.toString(value).replaceFirst("\\.0$", "");
    }
}
