package dev.pixexpr.cli;

import dev.pixexpr.CompileException;
import dev.pixexpr.Engine;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Outline;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.EachFile;
import dev.pixexpr.job.folder.FolderJob;
import dev.pixexpr.job.folder.FolderPlan;
import dev.pixexpr.job.folder.FolderRun;
import dev.pixexpr.job.folder.Host;
import dev.pixexpr.job.folder.Names;
import dev.pixexpr.job.folder.Storage;
import dev.pixexpr.job.folder.Summary;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.files.Outputs;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What {@code run} does with a folder or a pattern. */
record FolderCommand(RunOptions options, Storage storage, Streams streams) {
    /** Files that are tried before a program is given up as wrong. */
    private static final int SAMPLES = 16;

    /** Does the work, once it has been planned. */
    interface Runner {
        Summary run(FolderJob job, Host host) throws IOException;
    }

    /** Runs the files in this process. */
    int runHere(FilterSpec spec, Engine engine, int workers) throws IOException {
        return run(spec, engine, (job, host) -> new FolderRun(job, engine, workers, host).run());
    }

    /** The engine only tries the program. */
    int run(FilterSpec spec, Engine engine, Runner runner) throws IOException {
        OutputOptions output = options.output;
        EachFile each = options.each(spec);
        List<String> names =
                each.inputs().stream().map(input -> input.location().name()).toList();
        if (!storage.isCollection(names.getFirst())
                && storage.kind(Location.named(names.getFirst())) != Storage.Kind.FILE) {
            throw new UsageException(
                    "the output is a folder, so the first input must be a folder, a pattern or a file, and "
                            + names.getFirst() + " is none");
        }
        List<OutputSpec> folders = output.files(outline(spec, each, names, engine));
        for (OutputSpec folder : folders) {
            String name = folder.location().name();
            if (name.isEmpty() || name.equals("-") || (Names.isMedia(name) && !storage.isFolder(name))) {
                throw new UsageException("each file of " + names.getFirst()
                        + " is run by itself, so the output must be a folder, as in -o out/; "
                        + "to read numbered files as one clip, name them as in in%04d.png");
            }
        }
        FolderPlan plan = new FolderPlan(storage, names, folders, options.folder.extension());
        if (each.options().jpegQuality() != null
                && plan.names().stream()
                        .map(name -> Names.extension(Names.output(name, options.folder.extension())))
                        .noneMatch(extension -> Outputs.isJpeg(Path.of("any." + extension)))) {
            throw new UsageException(
                    "--quality is for JPEG, and no output is one; use --extension jpg, or leave it out");
        }
        FolderJob job = new FolderJob(plan, each, output.table(), output.overwrites(), options.folder.resumes());
        FolderHost host;
        Summary summary;
        try (Resources bar = new Resources()) {
            host = new FolderHost(streams, bar);
            summary = runner.run(job, host);
        }
        return host.finish(summary);
    }

    /** A mistake in the program is reported once, and not for each file. */
    private Outline outline(FilterSpec spec, EachFile each, List<String> names, Engine engine) throws IOException {
        try {
            FilterSpec assumed = AssumedInputs.complete(spec);
            // An input that the user has not given is a mistake too.
            return engine.check(assumed.withInputs(
                    Collections.nCopies(names.size(), assumed.inputs().getFirst())));
        } catch (CompileException forAny) {
            CompileException mistake = forAny;
            FolderPlan plan = new FolderPlan(storage, names, List.of(), null);
            for (String name : plan.names().stream().limit(SAMPLES).toList()) {
                try (Staging scratch = Interruption.staging(false)) {
                    List<Location> sources = new ArrayList<>();
                    for (Location source : plan.sources(name)) {
                        sources.add(storage.fetch(source, scratch));
                    }
                    return each.outline(sources, engine.withWarnings(_ -> {}));
                } catch (CompileException e) {
                    mistake = e;
                } catch (IOException _) {
                    // The run will name it.
                }
            }
            throw mistake;
        }
    }
}
