package dev.pixexpr.job.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pixexpr.Engine;
import dev.pixexpr.Outline;
import dev.pixexpr.job.FileJob;
import dev.pixexpr.job.InputSpec;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.PropertyLog;
import dev.pixexpr.job.Run;
import dev.pixexpr.job.Sink;
import dev.pixexpr.job.Window;
import dev.pixexpr.media.files.Inputs;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.files.Outputs;
import dev.pixexpr.media.files.WriteOptions;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.resource.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What is done with each file of a collection. It is the very run that the file would get by itself. Any number of threads
 * may use it at once.
 *
 * @param inputs how each input is read; their locations are replaced
 * @param options how outputs are written; a quality is only for those that are JPEG
 * @param reports whether the properties of the frames are wanted
 */
public record EachFile(FileJob job, List<InputSpec> inputs, WriteOptions options, boolean reports)
        implements Serializable {
    /** The copies of a picture that are alive at once: the file's bytes, a codec's pixels and the planes. */
    private static final int STILL_COPIES = 3;

    /** A clip has frames on their way in and out, and ffmpeg has its own. */
    private static final int CLIP_COPIES = 16;

    /**
     * Runs one file, and returns the properties of its frames if they are wanted. It waits while too much memory is taken by others.
     *
     * @param name what the rows call it
     * @param sources the file of each input
     * @param staging where the outputs wait for the caller to commit them
     */
    public List<Row> run(
            String name,
            List<Location> sources,
            List<OutputSpec> outputs,
            Staging staging,
            Engine engine,
            Consumer<String> warnings)
            throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        try (MemoryBudget.Share memory = MemoryBudget.OF_PROCESS.new Share();
                Resources resources = new Resources()) {
            List<Window> windows = open(sources, warnings, resources);
            Run run = job.prepare(windows, engine, warnings, resources);
            long pictureBytes = windows.stream()
                            .mapToLong(window -> window.header().pictureBytes())
                            .sum()
                    + run.outline().outputs().stream()
                            .mapToLong(output -> output.type().byteSize())
                            .sum();
            memory.take(pictureBytes * (run.expectedFrames() == 1 ? STILL_COPIES : CLIP_COPIES));
            for (OutputSpec output : outputs) {
                WriteOptions own = Outputs.isJpeg(output.location().path()) ? options : options.withoutQuality();
                run.write(
                        output,
                        new Outputs(staging, Channels.newChannel(OutputStream.nullOutputStream()), own, warnings));
            }
            if (reports) {
                run.report(new Sink("the properties", new PropertyLog(Channels.newChannel(lines))));
            }
            run.execute(() -> {});
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        AtomicLong frame = new AtomicLong(job.range().first());
        return lines.toString(UTF_8)
                .lines()
                .map(line -> new Row(name, frame.getAndIncrement(), line))
                .toList();
    }

    /** Returns what the filter takes and gives for these files. No sample is read. */
    public Outline outline(List<Location> sources, Engine engine) throws IOException {
        try (Resources resources = new Resources()) {
            return job.prepare(open(sources, _ -> {}, resources), engine, _ -> {}, resources)
                    .outline();
        }
    }

    private List<Window> open(List<Location> sources, Consumer<String> warnings, Resources resources)
            throws IOException {
        List<InputSpec> specs = IntStream.range(0, inputs.size())
                .mapToObj(index -> inputs.get(index).at(sources.get(index)))
                .toList();
        return InputSpec.open(
                specs, new Inputs(Channels.newChannel(InputStream.nullInputStream()), warnings), resources);
    }
}
