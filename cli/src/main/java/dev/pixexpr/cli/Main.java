package dev.pixexpr.cli;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Starts the command line. */
public final class Main {
    private record Entry(String name, Function<Streams, Callable<Integer>> command) {}

    private static final List<Entry> COMMANDS = List.of(
            new Entry("run", RunCommand::new),
            new Entry("check", CheckCommand::new),
            new Entry("inspect", InspectCommand::new),
            new Entry("emit", EmitCommand::new),
            new Entry("bench", BenchCommand::new),
            new Entry("diff", DiffCommand::new),
            new Entry("conform", ConformCommand::new),
            new Entry("fuzz", FuzzCommand::new),
            new Entry("backends", BackendsCommand::new));

    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] args) {
        // Otherwise picocli looks for Groovy, and loads converters for dates and databases.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        if (args.length > 0 && args[0].equals("run")) {
            HeadStart.begin();
        }
        Interruption.watch();
        System.exit(run(Streams.ofProcess(), args));
    }

    /** Runs one command and returns its exit status. */
    static int run(Streams streams, String... args) {
        try {
            CommandLine line = commandLine(streams, args.length == 0 ? "" : args[0]);
            CommandLine.ParseResult parsed = line.parseArgs(args);
            int status = CommandLine.printHelpIfRequested(parsed) ? Exit.OK : call(parsed);
            streams.flush();
            return status;
        } catch (Exception | VirtualMachineError | LinkageError | AssertionError e) {
            return Exit.report(e, streams);
        }
    }

    private static int call(CommandLine.ParseResult parsed) throws Exception {
        if (!parsed.hasSubcommand()) {
            CommandLine line = parsed.commandSpec().commandLine();
            line.usage(line.getErr());
            return Exit.USAGE;
        }
        return (Integer) ((Callable<?>) parsed.subcommand().commandSpec().userObject()).call();
    }

    /** Reading annotations is slow, so if {@code wanted} names a command, the model has only that one. */
    static CommandLine commandLine(Streams streams, String wanted) {
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unreleased");
        CommandSpec root = CommandSpec.create().name("pixexpr").version("pixexpr " + version);
        root.usageMessage()
                .description("Runs pixel expressions over pictures and video.")
                .footer("", "In a clone, `./pixexpr plugin` builds the VapourSynth plugin.");
        root.addOption(help());
        root.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        CommandLine line = new CommandLine(root);
        boolean known = COMMANDS.stream().anyMatch(entry -> entry.name().equals(wanted));
        for (Entry entry : COMMANDS) {
            if (!known || entry.name().equals(wanted)) {
                CommandLine command = new CommandLine(entry.command().apply(streams));
                command.getCommandSpec().addOption(help());
                command.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
                line.addSubcommand(entry.name(), command);
            }
        }
        return configured(line, streams);
    }

    static CommandLine configured(CommandLine line, Streams streams) {
        return line.setOut(streams.out())
                .setErr(streams.err())
                .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // Programs start with `@define` and `@[]`.
                .setExpandAtFiles(false);
    }

    static OptionSpec help() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }
}
