package dev.pixexpr.cli;

import dev.pixexpr.CompileException;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.job.FileJob;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = {
            "Report the errors and warnings of programs.",
            "Without -i, any inputs that suit them are assumed."
        })
final class CheckCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    private ProgramOptions program = new ProgramOptions();

    @Mixin
    private InputOptions inputs = new InputOptions();

    CheckCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        FilterSpec spec = program.spec(List.of(), streams);
        List<FilterSpec> filters = inputs.isGiven()
                ? FileJob.filters(spec, inputs.headers(streams))
                : List.of(AssumedInputs.complete(spec));
        filters.forEach(this::check);
        return Exit.OK;
    }

    private void check(FilterSpec spec) {
        Translation translation = Translation.of(spec);
        translation.warnings().forEach(streams::report);
        if (!translation.familyMismatches().isEmpty()) {
            throw new CompileException(translation.familyMismatches());
        }
    }
}
