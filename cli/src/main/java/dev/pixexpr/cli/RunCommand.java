package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.job.FileJob;
import dev.pixexpr.job.Run;
import dev.pixexpr.job.folder.Storage;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "run",
        customSynopsis = "pixexpr run -i INPUT... (-e PROGRAM | -f FILE)... -o OUTPUT [OPTIONS]",
        description = "Run programs over pictures or video, or over each file of a folder.")
final class RunCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    private RunOptions options = new RunOptions();

    @Mixin
    private EngineOptions engineOptions = new EngineOptions();

    RunCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        options.check();
        InputOptions input = options.input;
        OutputOptions output = options.output;
        Engine engine = engineOptions.engine(streams);
        // All usage errors come before the wait for a pipe.
        FilterSpec spec = options.program.spec(List.of(), streams);
        FileJob job = options.job(spec);
        String first = input.specs().getFirst().location().name();
        if (output.namesFolder() || Storage.local().isCollection(first)) {
            return new FolderCommand(options, Storage.local(), streams).runHere(spec, engine, engineOptions.threads());
        }
        options.folder.checkUnused();
        try (Staging staging = output.staging();
                Resources resources = new Resources()) {
            Run run = job.prepare(input.openPlain(streams, resources), engine, streams::warn, resources);
            output.open(run, first, job.range(), staging, streams);
            run.execute(Progress.start(streams, run.expectedFrames(), "frames", resources));
            staging.commit();
        }
        return Exit.OK;
    }
}
