package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.Spec;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.job.folder.EachFile;
import dev.pixexpr.job.folder.FolderJob;
import dev.pixexpr.job.folder.Host;
import dev.pixexpr.job.folder.Storage;
import dev.pixexpr.job.folder.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options and the messages of {@code run}, for a host that does the work elsewhere. It is no API for users. */
@Command(
        name = "spark/run",
        customSynopsis = "spark/run -i FOLDER... (-e PROGRAM | -f FILE)... -o FOLDER/ [OPTIONS]",
        description = "Run programs over each file of a folder, on Spark. The job's jar takes the same options.",
        sortOptions = false)
public final class Hosted {
    private static final Set<String> OF_FILES =
            Set.of("--input", "--output", "--file", "--props-out", "--overwrite", "--resume");

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--backend", paramLabel = "NAME", description = "auto (the default), llvm or java.")
    private String backend = "auto";

    private Hosted() {}

    /** Does the work on a folder, once it has been planned. */
    public interface Runner {
        /** Runs the job on the backend of that name. */
        Summary run(FolderJob job, String backend, Host host) throws IOException;
    }

    /**
     * What to do with files that have no names.
     *
     * @param extension the kind of the output, or null for the input's own
     */
    public record Task(EachFile each, @Nullable String extension, String backend) implements Serializable {}

    /** Runs a folder as these arguments say, and returns the exit status. */
    public static int run(
            Storage storage, Runner runner, OutputStream out, OutputStream err, boolean isWatched, String... args) {
        Streams streams = Streams.of(InputStream.nullInputStream(), out, err, isWatched);
        Hosted command = new Hosted();
        try {
            CommandLine line = new CommandLine(command);
            line.getCommandSpec().addOption(Main.help());
            if (CommandLine.printHelpIfRequested(Main.configured(line, streams).parseArgs(args))) {
                return Exit.OK;
            }
            command.options.check();
            String backend = BackendOptions.installed(command.backend);
            return new FolderCommand(command.options, storage, streams)
                    .run(
                            command.options.program.spec(List.of(), streams),
                            Engine.auto(),
                            (job, host) -> runner.run(job, backend, host));
        } catch (IOException | RuntimeException e) {
            return Exit.report(e, streams);
        }
    }

    /**
     * Reads the options for files that have no names.
     *
     * @param spec the filter, or null if the options give it
     * @param writes whether there is an output beside the properties
     * @throws IllegalArgumentException if the options are wrong
     */
    public static Task task(@Nullable Spec spec, int inputs, boolean writes, List<String> words) {
        List<String> all = new ArrayList<>(Collections.nCopies(inputs, "--input=any"));
        all.addAll(writes ? List.of("--props-out=any", "--output=any") : List.of("--props-out=any"));
        all.addAll(words);
        Streams streams = quiet();
        try {
            for (OptionSpec option : new Hosted().parse(words).matchedOptions()) {
                if (OF_FILES.contains(option.longestName())) {
                    throw new UsageException(option.longestName() + " is for files, and a function has only columns");
                }
                if (spec != null && isOfPrograms(option)) {
                    throw new UsageException(option.longestName() + " is for the filter itself to say");
                }
            }
            Hosted command = new Hosted();
            var _ = command.parse(all);
            RunOptions options = command.options;
            options.check();
            return new Task(
                    options.each(spec == null ? options.program.spec(List.of(), streams) : spec),
                    options.folder.extension(),
                    BackendOptions.installed(command.backend));
        } catch (IOException | UsageException | ParameterException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private CommandLine.ParseResult parse(List<String> words) {
        return Main.configured(new CommandLine(this), quiet()).parseArgs(words.toArray(String[]::new));
    }

    private static boolean isOfPrograms(OptionSpec option) {
        return new CommandLine(new ProgramOptions()).getCommandSpec().findOption(option.longestName()) != null;
    }

    /** Returns what went wrong, with the options that would help. */
    public static String describe(Throwable failure) {
        return Exit.describe(failure, quiet());
    }

    private static Streams quiet() {
        return Streams.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
    }
}
