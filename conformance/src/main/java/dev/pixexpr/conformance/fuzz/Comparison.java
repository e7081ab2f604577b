package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseWriter;
import dev.pixexpr.conformance.cases.Expectation;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Scenario;
import java.util.Optional;

/**
 * What an oracle and a backend made of one scenario.
 *
 * @param scenario what was run
 * @param expected the oracle's outcome
 * @param actual the backend's
 * @param difference how they differ; nothing if they agree or the backend has declined
 */
public record Comparison(Scenario scenario, Outcome expected, Outcome actual, Optional<String> difference) {
    static Comparison of(Scenario scenario, Outcome expected, Outcome actual) {
        Optional<String> difference;
        if (actual instanceof Outcome.Declined && !(expected instanceof Outcome.Broken)) {
            difference = Optional.empty();
        } else if (!expected.isResult()) {
            difference = Optional.of("the oracle itself gave " + expected.summary());
        } else if (isRefused(expected)) {
            difference = Optional.of("a valid program got " + expected.summary());
        } else if (actual instanceof Outcome.ProgramError error
                && error.stage() == Outcome.Stage.RUN
                && error.blames().isEmpty()) {
            // Random programs have step limits far below any driver's cap.
            difference = Optional.of("expected " + expected.summary() + ", got " + actual.summary());
        } else {
            difference = Expectation.sameAs(expected, actual).mismatch(actual);
        }
        return new Comparison(scenario, expected, actual, difference);
    }

    /** Returns a case that expects the oracle's outcome, unless the fault is on that side. */
    public Optional<Case> toCase(String name) {
        return expected.isResult() && !isRefused(expected)
                ? Optional.of(new Case(name, scenario, Expectation.sameAs(expected, actual)))
                : Optional.empty();
    }

    /** Returns the difference, the programs, and a line for a case file. */
    public String report() {
        return String.join(
                "\n",
                difference.orElse("no difference"),
                scenario.describe(),
                toCase("unnamed").map(CaseWriter::write).orElse(""));
    }

    /** Returns whether this differs in the way that another does, so that reduction keeps to one fault. */
    boolean failsLike(Comparison other) {
        return difference.isPresent()
                && (actual instanceof Outcome.Broken) == (other.actual instanceof Outcome.Broken)
                && expected.isResult() == other.expected.isResult()
                && !(expected instanceof Outcome.Declined);
    }

    private static boolean isRefused(Outcome outcome) {
        return outcome instanceof Outcome.ProgramError error && error.stage() == Outcome.Stage.COMPILE;
    }
}
