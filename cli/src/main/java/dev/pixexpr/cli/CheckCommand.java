package dev.pixexpr.cli;

import dev.pixexpr.CompileException;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.frontend.Translation;
import java.io.IOException;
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
        FilterSpec spec = AssumedInputs.complete(program.spec(inputs.types(streams), streams));
        Translation translation = Translation.of(spec);
        translation.warnings().forEach(streams::report);
        if (!translation.familyMismatches().isEmpty()) {
            throw new CompileException(translation.familyMismatches());
        }
        return Exit.OK;
    }
}
