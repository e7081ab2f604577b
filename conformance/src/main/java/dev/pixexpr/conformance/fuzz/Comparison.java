package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.Expectation;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Scenario;
import java.util.Optional;

/**
 * What the reference and a backend made of one scenario.
 *
 * @param scenario what was run
 * @param expected the reference's outcome
 * @param actual the backend's
 * @param difference how they differ; nothing if they agree or the backend has declined
 */
public record Comparison(Scenario scenario, Outcome expected, Outcome actual, Optional<String> difference) {
    static Comparison of(Scenario scenario, Outcome expected, Outcome actual) {
        Optional<String> difference;
        if (!isUsable(expected)) {
            difference = Optional.of("the reference itself gave " + expected.summary());
        } else if (actual instanceof Outcome.Declined) {
            difference = Optional.empty();
        } else {
            difference = Expectation.sameAs(expected, actual).mismatch(actual);
        }
        return new Comparison(scenario, expected, actual, difference);
    }

    /** Returns a case that expects the reference's outcome, unless the reference itself is broken. */
    public Optional<Case> toCase(String name) {
        return isUsable(expected)
                ? Optional.of(new Case(name, scenario, Expectation.sameAs(expected, actual)))
                : Optional.empty();
    }

    /** Returns whether this differs in the way that another does, so that reduction keeps to one fault. */
    boolean failsLike(Comparison other) {
        return difference.isPresent()
                && (actual instanceof Outcome.Broken) == (other.actual instanceof Outcome.Broken)
                && isUsable(expected) == isUsable(other.expected);
    }

    private static boolean isUsable(Outcome outcome) {
        return outcome instanceof Outcome.Output || outcome instanceof Outcome.ProgramError;
    }
}
