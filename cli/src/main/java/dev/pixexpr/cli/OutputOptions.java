package dev.pixexpr.cli;

import dev.pixexpr.Outline;
import dev.pixexpr.Spec;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.job.FileJob;
import dev.pixexpr.job.FrameRange;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.PropertyLog;
import dev.pixexpr.job.Run;
import dev.pixexpr.job.Sink;
import dev.pixexpr.job.folder.PropertyTable;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.files.Outputs;
import dev.pixexpr.media.files.WriteOptions;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what to write. */
final class OutputOptions {
    private static final int BEST_QUALITY = 100;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUTPUT",
            description =
                    "A picture or video, whose kind follows its extension; out%%04d.png; FOLDER/; or - (Y4M). For a pipeline's outputs also NAME=FILE, NAME=alpha:FILE and NAME=band:FILE.")
    private List<String> pictures = new ArrayList<>();

    @Option(
            names = "--props-out",
            paramLabel = "FILE",
            description =
                    "Write each output frame's properties as a line of JSON, or to a .csv as a row; - is standard output.")
    private @Nullable String properties;

    @Option(names = "--overwrite", description = "Replace files that exist.")
    private boolean overwrite;

    @Option(names = "--drop-alpha", description = "Leave out the first input's alpha.")
    private boolean dropAlpha;

    @Option(
            names = "--drop-extras",
            description = "Leave out what an output cannot keep, such as a gain map, captions or a stream.")
    private boolean dropExtras;

    @Option(
            names = "--rate",
            paramLabel = "N[/D]",
            description = "Show the frames one after another at this rate, whatever their times.")
    private @Nullable String rate;

    @Option(names = "--quality", paramLabel = "N", description = "The quality of JPEG, 1 to 100; by default 95.")
    private @Nullable Integer quality;

    @Option(
            names = "--encode",
            mapFallbackValue = "",
            paramLabel = "NAME=VALUE",
            description = "An output option of ffmpeg, such as c:v=libx264 or crf=18.")
    private Map<String, String> encoderOptions = new LinkedHashMap<>();

    /** Refuses what is wrong whatever the inputs are. */
    void check() {
        if (pictures.isEmpty() && properties == null) {
            throw new UsageException("there is no output; give one with -o OUTPUT");
        }
        if (quality != null && (quality < 1 || quality > BEST_QUALITY)) {
            throw new UsageException("--quality is 1 to 100, not " + quality);
        }
    }

    /** Returns the job, with what these options change of its pictures. */
    FileJob job(Spec spec, FrameRange range, boolean stats) {
        Ratio constant = rate == null ? null : Ratio.parse(rate);
        if (constant != null && !constant.isKnown()) {
            throw new UsageException("--rate takes frames a second, such as 25 or 30000/1001, not `" + rate + "`");
        }
        return new FileJob(spec, range, stats, dropAlpha || pictures.isEmpty(), constant);
    }

    Staging staging() {
        return Interruption.staging(overwrite);
    }

    boolean overwrites() {
        return overwrite;
    }

    /** Returns whether an output is a folder. */
    boolean namesFolder() {
        return pictures.stream().anyMatch(OutputOptions::isFolder);
    }

    private static boolean isFolder(String name) {
        return name.endsWith("/") || (!name.isEmpty() && Files.isDirectory(Path.of(name)));
    }

    WriteOptions writeOptions(FrameRange range) {
        return new WriteOptions(encoderOptions, quality, !range.equals(FrameRange.ALL), dropExtras);
    }

    /** Returns where the outputs of a filter go. */
    List<OutputSpec> files(Outline outline) {
        return OutputNames.parse(
                pictures, outline.outputs().stream().map(Outline.Output::name).toList());
    }

    /** Returns where the properties go, or null. */
    @Nullable
    Location table() {
        return properties == null ? null : FileNames.location(properties);
    }

    /** Gives its outputs to a run whose first input has that name. */
    void open(Run run, String input, FrameRange range, Staging staging, Streams streams) throws IOException {
        Outputs opener = new Outputs(staging, streams.bytesOut(), writeOptions(range), streams::warn);
        for (OutputSpec file : files(run.outline())) {
            run.write(file, opener);
        }
        Location table = table();
        if (table != null) {
            run.report(Sink.open(
                    table,
                    location -> PropertyTable.isCsv(location.name())
                            ? PropertyTable.ofClip(input, range.first(), opener.channel(location), staging.scratch())
                            : new PropertyLog(opener.channel(location))));
        }
    }
}
