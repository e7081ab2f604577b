package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.Syntax;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.direct.DirectEvaluator;
import dev.pixexpr.conformance.fuzz.Campaign;
import dev.pixexpr.conformance.fuzz.Coverage;
import dev.pixexpr.conformance.fuzz.Trial;
import dev.pixexpr.conformance.generate.Profile;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "fuzz",
        description = {
            "Compare backends with the reference on random programs and pictures.",
            "A difference is reduced, and saved as a case for `conform`. The last line is \"N passed, N failed\"."
        })
final class FuzzCommand implements Callable<Integer> {
    private static final int USUAL_COUNT = 1_000;

    /** How many programs are watched for the short report of coverage. */
    private static final int WATCHED = 200;

    private enum Judge {
        REFERENCE,
        DIRECT
    }

    private final Streams streams;

    @Mixin
    private BackendList backends = new BackendList();

    @Option(names = "--seed", paramLabel = "S", description = "Picks the programs; by default a random one.")
    private long seed = ThreadLocalRandom.current().nextInt(1_000_000_000);

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Compare this many programs on each backend; by default 1000.")
    private @Nullable Long count;

    @Option(names = "--seconds", paramLabel = "N", description = "Stop after this time.")
    private @Nullable Double seconds;

    @Option(names = "--first", paramLabel = "N", description = "Start at this program of the seed; by default 0.")
    private long first;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            split = ",",
            description = "Only programs of these kinds: ${COMPLETION-CANDIDATES}.")
    private List<Profile> profiles = new ArrayList<>();

    @Option(
            names = "--syntax",
            paramLabel = "NAME",
            split = ",",
            description = "Only programs in postfix, infix or ir.")
    private List<Syntax> syntaxes = new ArrayList<>();

    @Option(
            names = "--oracle",
            paramLabel = "NAME",
            description = "What says what is right: reference (the default), or direct, which runs the text itself.")
    private Judge judge = Judge.REFERENCE;

    @Option(names = "--coverage", description = "Count in how many programs each op, pass and schedule fires.")
    private boolean everyCount;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Add failures to this case file; by default fuzz-BACKEND-SEED.jsonl.")
    private @Nullable Path save;

    @Option(names = "--reduce", paramLabel = "N", description = "Reduce and save this many failures; by default 5.")
    private int reductions = 5;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "When to give up on a program, or on making it smaller; by default 60.")
    private int timeout = 60;

    @Option(
            names = {"-v", "--verbose"},
            description = "Print each program on standard error before it runs, to find one that crashes a backend.")
    private boolean verbose;

    FuzzCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        checkOptions();
        Map<String, Engine> engines = backends.engines(List.of("auto"), streams);
        Map<Campaign.Entrant, FuzzReport> reports = new LinkedHashMap<>();
        engines.forEach((backend, engine) -> {
            var _ = engine.describe();
            String name = "fuzz-" + backend + "-" + seed;
            reports.put(
                    new Campaign.Entrant(
                            backends.runner(engine)::run, new Coverage(everyCount ? Long.MAX_VALUE : WATCHED)),
                    new FuzzReport(
                            streams,
                            engines.size() == 1 ? "" : backend + ": ",
                            name,
                            save == null ? Path.of(name + ".jsonl") : save));
        });
        streams.out()
                .println("comparing " + String.join(" and ", engines.keySet())
                        + (judge == Judge.DIRECT ? " with the direct evaluator" : " with the reference") + ", seed "
                        + seed);
        try (Campaign campaign = new Campaign(
                        judge == Judge.DIRECT ? DirectEvaluator::run : Runner::reference,
                        List.copyOf(reports.keySet()),
                        trials(),
                        verbose ? 1 : backends.threads(),
                        Duration.ofSeconds(timeout));
                Resources resources = new Resources()) {
            long expected = seconds == null ? wanted() * reports.size() : -1;
            run(campaign, reports, verbose ? () -> {} : Progress.start(streams, expected, "programs", resources));
        }
        reports.forEach((entrant, report) -> report.summarize(entrant.coverage(), everyCount));
        long passed = reports.values().stream().mapToLong(FuzzReport::passed).sum();
        long failed = reports.values().stream().mapToLong(FuzzReport::failed).sum();
        streams.out().println(passed + " passed, " + failed + " failed");
        return failed == 0 ? Exit.OK : Exit.FAILURE;
    }

    private void checkOptions() {
        if ((count != null && count < 1) || (seconds != null && !(seconds > 0)) || timeout < 1) {
            throw new UsageException("--count, --seconds and --timeout must be more than 0");
        }
        if (judge == Judge.DIRECT && syntaxes.contains(Syntax.IR)) {
            throw new UsageException("--oracle direct runs postfix and infix, not ir");
        }
        if (first < 0 || reductions < 0) {
            throw new UsageException("--first and --reduce cannot be negative");
        }
    }

    private Supplier<Trial> trials() {
        List<Syntax> usual = judge == Judge.DIRECT ? List.of(Syntax.POSTFIX, Syntax.INFIX) : Trial.USUAL_SYNTAXES;
        var numbers = LongStream.iterate(first, number -> number + 1).iterator();
        return () -> {
            Trial trial = Trial.of(
                    seed,
                    numbers.nextLong(),
                    profiles.isEmpty() ? Trial.USUAL_PROFILES : profiles,
                    syntaxes.isEmpty() ? usual : syntaxes);
            if (verbose) {
                streams.say(
                        "program " + trial.number() + ": " + trial.scenario().describe());
            }
            return trial;
        };
    }

    private long wanted() {
        return count != null ? count : seconds != null ? Long.MAX_VALUE : USUAL_COUNT;
    }

    private void run(Campaign campaign, Map<Campaign.Entrant, FuzzReport> reports, Runnable onProgram)
            throws IOException {
        double allowed = seconds == null ? Double.POSITIVE_INFINITY : seconds * 1e9;
        long start = System.nanoTime();
        Predicate<FuzzReport> goesOn = report ->
                report.compared() < wanted() && (report.compared() == 0 || System.nanoTime() - start < allowed);
        while (reports.values().stream().anyMatch(goesOn)) {
            Campaign.Result result = campaign.next();
            FuzzReport report = Objects.requireNonNull(reports.get(result.entrant()));
            // One that declines less has its count first.
            if ((report.compared() == wanted() && !result.hung()) || !report.count(result.comparison())) {
                continue;
            }
            onProgram.run();
            if (result.comparison().difference().isPresent()) {
                if (report.failed() <= reductions || result.hung()) {
                    report.show(result.trial(), campaign.reduce(result));
                } else {
                    report.mention(result.trial(), result.comparison());
                }
            }
            if (result.hung()) {
                streams.warn("stopping early, since the backend may still be busy with that program");
                return;
            }
        }
    }
}
