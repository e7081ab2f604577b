package dev.pixexpr.cli;

import dev.pixexpr.Spec;
import dev.pixexpr.job.FileJob;
import dev.pixexpr.job.FrameRange;
import dev.pixexpr.job.folder.EachFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code run}, but for those that say where it runs. */
final class RunOptions {
    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    ProgramOptions program = new ProgramOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Option(
            names = "--frames",
            paramLabel = "FIRST:LAST",
            description = "Only these frames, counted from 0. N stays the number in the whole clip.")
    private String frames = ":";

    @Mixin
    FolderOptions folder = new FolderOptions();

    /** Refuses what is wrong whatever the program and the inputs are. */
    void check() {
        input.checkGiven();
        output.check();
    }

    FileJob job(Spec spec) {
        return output.job(spec, range(), input.wantsStats());
    }

    EachFile each(Spec spec) {
        return new EachFile(job(spec), input.specs(), output.writeOptions(range()), output.table() != null);
    }

    private FrameRange range() {
        return FramesOption.parse(frames);
    }
}
