package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.generate.Choices;
import dev.pixexpr.conformance.generate.Generator;

/**
 * Makes a failure small. It first edits the choices, which keeps the program valid, then the text and the pictures,
 * which reaches what the generator would not write.
 */
final class Reducer {
    /** A count and not a time, so that a seed always gives the same case. */
    private static final int MAX_RUNS = 3_000;

    private final Oracle oracle;
    private volatile Comparison best;
    private int runs;

    Reducer(Oracle oracle, Comparison failure) {
        this.oracle = oracle;
        best = failure;
    }

    /** Returns the smallest failure so far. Any thread may ask. */
    Comparison best() {
        return best;
    }

    /** Reduces the failure, which a generator made from these choices. */
    void reduce(Generator generator, Choices choices) {
        new ChoiceShrinker(generator, choices, this::adopt).shrink();
        boolean smaller = true;
        while (smaller) {
            smaller = TextEdits.of(best.scenario()).anyMatch(this::adopt)
                    || PictureEdits.of(best.scenario()).anyMatch(this::adopt);
        }
    }

    /** Takes a scenario as the best if it still fails. */
    private boolean adopt(Scenario candidate) {
        if (runs >= MAX_RUNS) {
            return false;
        }
        Outcome expected = oracle.trusted().apply(candidate);
        if (expected instanceof Outcome.ProgramError(Outcome.Stage stage, var _) && stage == Outcome.Stage.COMPILE) {
            return false;
        }
        runs++;
        Comparison comparison =
                Comparison.of(candidate, expected, oracle.tested().apply(candidate));
        if (!comparison.failsLike(best)) {
            return false;
        }
        best = comparison;
        return true;
    }
}
