package dev.pixexpr.job;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Outline;
import dev.pixexpr.Request;
import dev.pixexpr.RunException;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.files.Outputs;
import dev.pixexpr.media.io.Adapter;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job whose filter is compiled and whose inputs are open. It is given its outputs, and then runs once. */
public final class Run {
    /** A product, and all who hear of its pictures. */
    private record Delivery(OutputSpec spec, Product product, List<Sink> sinks) {}

    private final FileJob job;
    private final Filter filter;
    private final List<Window> inputs;
    private final Engine engine;
    private final Consumer<String> warnings;
    private final Resources resources;
    private final List<Delivery> deliveries = new ArrayList<>();
    private final FrameLoop loop;

    Run(
            FileJob job,
            Filter filter,
            List<Window> inputs,
            Engine engine,
            Consumer<String> warnings,
            Resources resources) {
        this.job = job;
        this.filter = filter;
        this.inputs = inputs;
        this.engine = engine;
        this.warnings = warnings;
        this.resources = resources;
        loop = new FrameLoop(filter, inputs, job.range(), warnings);
    }

    /** Returns what the filter takes and gives. */
    public Outline outline() {
        return filter.outline();
    }

    /** Returns how many frames are expected, or {@link Header#UNKNOWN_LENGTH}. */
    public long expectedFrames() {
        return loop.expectedFrames();
    }

    /** Opens a file. No output of the filter may be in two files. */
    public void write(OutputSpec spec, Outputs opener) throws IOException {
        Product product = new Product(spec, job, outline(), inputs, engine, resources);
        Sink sink = resources.add(Sink.open(spec.location(), location -> opener.open(location, product.header())));
        deliveries.add(new Delivery(spec, product, new ArrayList<>(List.of(sink))));
    }

    /**
     * Has the pictures of the first file go to a listener too, or without a file those of the first output. With
     * statistics, they then have their own.
     */
    public void report(Sink listener) throws IOException {
        if (deliveries.isEmpty()) {
            OutputSpec spec = OutputSpec.of(Location.named(listener.label()));
            deliveries.add(new Delivery(
                    spec, new Product(spec, job, outline(), inputs, engine, resources), new ArrayList<>()));
        }
        Delivery first = deliveries.getFirst();
        FrameType type = first.product.header().type();
        Set<String> own = outline().outputs().get(first.spec.frames()).changedProperties();
        List<String> names = Statistics.namesFor(type).stream()
                .filter(name -> job.stats() && !name.matches(".*\\d.*") && !own.contains(name))
                .toList();
        if (names.isEmpty()) {
            first.sinks.add(resources.add(listener));
            return;
        }
        Statistics statistics = resources.add(new Statistics(type, names, engine));
        first.sinks.add(resources.add(new Sink(listener.label(), new Adapter(listener.output(), picture -> {
            statistics.accept(picture.frame());
            return picture;
        }))));
    }

    /** Computes and writes every frame, and finishes the outputs. Their staging area is then ready to commit. */
    public void execute(Runnable onFrame) throws IOException {
        List<Filter> filters = Stream.concat(
                        Stream.of(filter), deliveries.stream().flatMap(delivery -> delivery.product.bandFilters()))
                .toList();
        for (int index = 0; index < inputs.size(); index++) {
            annotate(index, filters);
        }
        List<Frame> frames = new ArrayList<>();
        for (Outline.Output output : outline().outputs()) {
            int index = frames.size();
            boolean isWritten = deliveries.stream().anyMatch(delivery -> delivery.spec.frames() == index);
            frames.add(Frame.allocate(isWritten ? new FrameType(output.type().format(), 1, 1) : output.type()));
        }
        try (Resources open = new Resources()) {
            Optional<ClippingWatch> clipping =
                    ClippingWatch.of(job, filter, engine, warnings).map(open::add);
            List<WriteQueue> queues = deliveries.stream()
                    .map(delivery ->
                            open.add(new WriteQueue(delivery.product.header(), delivery.sinks, expectedFrames() == 1)))
                    .toList();
            loop.forEachFrame(filters, number -> {
                Request request = Request.ofClips(inputs).withFrameNumber(number);
                compute(request, frames, queues);
                clipping.ifPresent(watch -> watch.look(request));
                onFrame.run();
            });
            for (WriteQueue queue : queues) {
                queue.finish();
            }
        }
    }

    /** Figures are computed only for a program that reads them. */
    private void annotate(int index, List<Filter> filters) {
        Window input = inputs.get(index);
        Set<String> read = filters.stream()
                .flatMap(each -> each.outline().inputs().get(index).properties().stream())
                .collect(Collectors.toSet());
        FrameType type = input.header().type();
        List<String> names = Statistics.namesFor(type).stream()
                .filter(name -> job.stats() && read.contains(name))
                .toList();
        if (!names.isEmpty()) {
            input.measureWith(resources.add(new Statistics(type, names, engine)));
        }
        if (Collections.disjoint(read, Window.TIMES)) {
            input.omitAssumedTimes();
        }
    }

    private void compute(Request request, List<Frame> frames, List<WriteQueue> queues) throws IOException {
        long number = request.frameNumber();
        List<Picture> pictures = new ArrayList<>();
        for (WriteQueue queue : queues) {
            Product product = deliveries.get(pictures.size()).product;
            pictures.add(queue.emptyPicture());
            product.place(pictures.getLast(), frames);
        }
        try {
            var _ = filter.applyAll(request.withOutputs(frames));
            for (int index = 0; index < queues.size(); index++) {
                queues.get(index).write(deliveries.get(index).product.complete(number, pictures.get(index)));
            }
        } catch (RunException e) {
            throw new IOException("frame " + number + ": " + e.getMessage(), e);
        }
    }
}
