package dev.pixexpr.cli;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.DeclinedException;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Request;
import dev.pixexpr.RunException;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.conformance.cases.Differences;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.job.FrameLoop;
import dev.pixexpr.job.FrameRange;
import dev.pixexpr.job.Sink;
import dev.pixexpr.job.Window;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.files.Outputs;
import dev.pixexpr.media.files.WriteOptions;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        customSynopsis = "pixexpr diff -i INPUT... (-e PROGRAM | -f FILE)... [OPTIONS]",
        description = {
            "Run programs on every backend, and show where one differs from the reference.",
            "A backend that cannot run them is skipped, unless --backend names it."
        })
final class DiffCommand implements Callable<Integer> {
    private static final String REFERENCE = "reference";

    private record Candidate(String name, Filter filter, Differences differences) {}

    private final Streams streams;
    private final List<Candidate> candidates = new ArrayList<>();
    private boolean programFailed;

    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private ProgramOptions program = new ProgramOptions();

    @Option(
            names = {"-o", "--picture"},
            paramLabel = "FILE",
            description = "Write a picture that is white where any backend differs in any frame.")
    private @Nullable String picture;

    @Option(names = "--overwrite", description = "Replace that picture if it exists.")
    private boolean overwrite;

    @Option(
            names = "--frames",
            paramLabel = "FIRST:LAST",
            description = "Only these frames, counted from 0. The reference is slow on long clips.")
    private String frames = ":";

    @Mixin
    private BackendList backends = new BackendList();

    DiffCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        input.checkGiven();
        FrameRange range = FramesOption.parse(frames);
        Map<String, Engine> engines = backends.engines(
                Engine.backendNames().stream()
                        .filter(name -> !name.equals(REFERENCE))
                        .toList(),
                streams);
        FilterSpec options = program.spec(List.of(), streams);
        try (Staging staging = Interruption.staging(overwrite);
                Resources resources = new Resources()) {
            List<Window> inputs = input.open(streams, resources);
            FilterSpec spec = options.withInputs(InputOptions.types(inputs));
            Filter reference =
                    Engine.named(REFERENCE).withWarnings(streams::report).compile(spec);
            resources.add(reference::close);
            engines.forEach((name, engine) -> enlist(name, engine, spec, resources));
            FrameLoop pipeline = new FrameLoop(reference, inputs, range, streams::warn);
            if (picture == null) {
                compare(pipeline, null, resources);
            } else {
                compareAndDraw(pipeline, picture, staging, resources);
            }
        }
        candidates.forEach(each -> streams.out().println(each.name() + ": " + each.differences()));
        boolean differs =
                candidates.stream().anyMatch(each -> each.differences().any());
        return differs || programFailed || candidates.isEmpty() ? Exit.FAILURE : Exit.OK;
    }

    private void enlist(String name, Engine engine, FilterSpec spec, Resources resources) {
        try {
            // The reference has given the warnings.
            Filter filter = engine.withWarnings(_ -> {}).compile(spec);
            resources.add(filter::close);
            candidates.add(new Candidate(name, filter, new Differences()));
        } catch (BackendFailureException | DeclinedException e) {
            if (backends.isGiven()) {
                throw e;
            }
            streams.out().println(name + ": skipped: " + e.getMessage());
        }
    }

    /** The file is opened first, so that a bad name is refused before the long wait. */
    private void compareAndDraw(FrameLoop pipeline, String name, Staging staging, Resources resources)
            throws IOException {
        FrameType output = pipeline.filter().outputType();
        Header header = Header.plain(new FrameType(Format.of("GRAY8"), output.width(), output.height()), 1);
        if (name.equals("-")) {
            throw new UsageException("the picture needs a file, since standard output has the report");
        }
        Outputs opener = new Outputs(staging, streams.bytesOut(), WriteOptions.DEFAULT, streams::warn);
        Sink sink = resources.add(Sink.open(FileNames.location(name), location -> opener.open(location, header)));
        Picture map = Picture.allocate(header);
        compare(pipeline, map.frame().plane(0), resources);
        sink.write(0, map);
        sink.finish();
        staging.commit();
    }

    private void compare(FrameLoop pipeline, @Nullable Plane map, Resources resources) throws IOException {
        Runnable onFrame = Progress.start(streams, pipeline.expectedFrames(), "frames", resources);
        List<Frame> wanted = outputs(pipeline.filter());
        List<Frame> got = outputs(pipeline.filter());
        pipeline.forEachFrame(number -> {
            Request request = Request.ofClips(pipeline.inputs()).withFrameNumber(number);
            Outcome right = apply(pipeline.filter(), request.withOutputs(wanted));
            if (right instanceof Outcome.ProgramError error && !programFailed) {
                streams.say("pixexpr: frame " + number + ": " + error.message());
                programFailed = true;
            }
            for (Candidate each : candidates) {
                // Or a sample that this backend leaves out would be that of the one before.
                got.stream()
                        .flatMap(frame -> frame.planes().stream())
                        .forEach(plane -> plane.memory().fill((byte) 0xA5));
                each.differences().compare(number, right, apply(each.filter(), request.withOutputs(got)), map);
            }
            onFrame.run();
        });
    }

    private static List<Frame> outputs(Filter filter) {
        return filter.outline().outputs().stream()
                .map(output -> Frame.allocate(output.type()))
                .toList();
    }

    private static Outcome apply(Filter filter, Request request) {
        try {
            return new Outcome.Output(filter.applyAll(request));
        } catch (RunException e) {
            return Outcome.of(e);
        }
    }
}
