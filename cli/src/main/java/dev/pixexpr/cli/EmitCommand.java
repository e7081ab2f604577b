package dev.pixexpr.cli;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.io.Transfer;
import dev.pixexpr.tools.Forms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "emit",
        description = {
            "Print a program as IR, machine code or a shader.",
            "Without -i, the inputs are 1920x1080, and 8-bit unless --format is given."
        })
final class EmitCommand implements Callable<Integer> {
    private final Streams streams;

    @Option(
            names = "--to",
            paramLabel = "FORM",
            description = "preprocessed, ir (the default), optimized, schedule, lanes, llvm, asm, glsl or spirv.")
    private String form = "ir";

    @Option(
            names = "--after-each-pass",
            description = "Also print the code after each pass on the way, on standard error.")
    private boolean afterEachPass;

    @Mixin
    private ProgramOptions program = new ProgramOptions();

    @Mixin
    private InputOptions inputs = new InputOptions();

    @Mixin
    private BackendOptions backend = new BackendOptions();

    EmitCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        String name = form.toLowerCase(Locale.ROOT);
        if (!Forms.names().contains(name)) {
            throw new UsageException(
                    "there is no form `" + form + "`; choose from " + String.join(", ", Forms.names()));
        }
        FilterSpec spec = AssumedInputs.complete(
                program.spec(inputs.headers(streams).stream().map(Header::type).toList(), streams));
        Supplier<byte[]> emit = () -> Forms.emit(spec, name, backend.values(), streams::report);
        byte[] bytes =
                afterEachPass ? Forms.printingPasses(text -> streams.say(text.stripTrailing()), emit) : emit.get();
        try {
            Transfer.write(streams.bytesOut(), ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw IoErrors.writing("standard output", e);
        }
        return Exit.OK;
    }
}
