package dev.pixexpr.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseWriter;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.fuzz.Comparison;
import dev.pixexpr.conformance.fuzz.Coverage;
import dev.pixexpr.conformance.fuzz.Trial;
import dev.pixexpr.media.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Counts the results of {@code fuzz} on one backend, and prints and saves its failures. */
final class FuzzReport {
    /** After this many programs in a row, a backend is taken to decline them all. */
    private static final int MAX_DECLINED = 1_000;

    private final Streams streams;
    private final String heading;
    private final String name;
    private final Path file;
    private final long start = System.nanoTime();
    private long frames;
    private long errors;
    private long failed;
    private long declined;
    private int declinedInARow;
    private int saved;

    /** Makes a report whose lines start with a heading, and whose cases are called by a name and their number. */
    FuzzReport(Streams streams, String heading, String name, Path file) {
        this.streams = streams;
        this.heading = heading;
        this.name = name;
        this.file = file;
    }

    long compared() {
        return passed() + failed;
    }

    long passed() {
        return frames + errors;
    }

    long failed() {
        return failed;
    }

    /** Returns whether the comparison counts, which that of a declined program does not. */
    boolean count(Comparison comparison) {
        if (comparison.difference().isPresent()) {
            failed++;
        } else if (comparison.actual() instanceof Outcome.Declined) {
            declined++;
            if (++declinedInARow == MAX_DECLINED) {
                throw new UsageException(heading + "the backend declines all these programs; the last got "
                        + comparison.actual().summary());
            }
            return false;
        } else if (comparison.actual() instanceof Outcome.Output) {
            frames++;
        } else {
            errors++;
        }
        declinedInARow = 0;
        return true;
    }

    /** Prints one line on a failure. */
    void mention(Trial trial, Comparison failure) {
        if (streams.errIsTerminal()) {
            streams.err().append(Streams.CLEAR_LINE).flush();
        }
        streams.out()
                .println("FAIL " + heading + "program " + trial.number() + " ("
                        + trial.generator().profile() + "): "
                        + failure.difference().orElseThrow());
    }

    /** Prints a failure with its program, and adds it to the case file. */
    void show(Trial trial, Comparison failure) throws IOException {
        mention(trial, failure);
        streams.out().print(failure.scenario().describe().indent(2));
        streams.out().flush();
        Optional<Case> replay = failure.toCase(name + "-" + trial.number());
        if (replay.isPresent()) {
            try {
                // The file may be a user's own, whose last line has no end.
                boolean open = Files.isRegularFile(file)
                        && Files.size(file) > 0
                        && !Files.readString(file).endsWith("\n");
                Files.writeString(file, (open ? "\n" : "") + CaseWriter.write(replay.get()) + "\n", CREATE, APPEND);
            } catch (IOException e) {
                throw IoErrors.writing(file, e);
            }
            saved++;
        }
    }

    /** Prints what has fired: the count of each, or just the names of those that never have. */
    private void show(Coverage coverage, boolean everyCount) {
        streams.out().println(heading + "in " + coverage.programs() + " of the programs:");
        for (Coverage.Subject subject : Coverage.Subject.values()) {
            Map<String, Long> counts = coverage.counts(subject);
            List<String> silent = coverage.silent(subject);
            if (!counts.isEmpty()) {
                streams.out()
                        .println("  " + (counts.size() - silent.size()) + " of " + counts.size() + " " + subject
                                + " fired" + (silent.isEmpty() ? "" : "; never " + String.join(", ", silent)));
            }
            if (everyCount) {
                counts.forEach((name, count) -> streams.out().printf(Locale.ROOT, "    %-20s %8d%n", name, count));
            }
        }
    }

    void summarize(Coverage coverage, boolean everyCount) {
        show(coverage, everyCount);
        if (saved > 0) {
            streams.out().println(heading + saved + " saved in " + file + "; `pixexpr conform` replays them");
        }
        streams.out()
                .printf(
                        Locale.ROOT,
                        "%s%d equal frames, %d equal errors, %d declined and drawn again, in %.1f s%n",
                        heading,
                        frames,
                        errors,
                        declined,
                        (System.nanoTime() - start) / 1e9);
    }
}
