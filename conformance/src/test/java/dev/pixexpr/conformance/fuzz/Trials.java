package dev.pixexpr.conformance.fuzz;

import static org.assertj.core.api.Assertions.fail;

import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.Scenarios;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.generate.Profile;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Brings trials to jqwik. It supplies only seeds: the reducer shrinks far better than it could. */
final class Trials {
    private Trials() {}

    static Arbitrary<Trial> any() {
        return of(Trial.USUAL_PROFILES, Trial.USUAL_SYNTAXES);
    }

    static Arbitrary<Trial> in(Syntax... syntaxes) {
        return of(Trial.USUAL_PROFILES, List.of(syntaxes));
    }

    static Arbitrary<Trial> inPixelMode() {
        return any().filter(trial -> !Scenarios.hasFrameMode(trial.scenario()));
    }

    static Arbitrary<Trial> of(List<Profile> profiles, List<Syntax> syntaxes) {
        return Arbitraries.randomValue(random -> Trial.of(random.nextLong(), 0, profiles, syntaxes))
                .filter(Trials::isQuick);
    }

    /** The few large pictures are for the long runs. */
    static boolean isQuick(Trial trial) {
        return trial.scenario().types().getFirst().byteSize() < 50_000;
    }

    /** Fails with a reduced case, ready for {@code cases/regressions.jsonl}, unless both sides agree. */
    static void assertAgree(Oracle oracle, Trial trial) {
        Comparison comparison = oracle.compare(trial.scenario());
        if (comparison.actual() instanceof Outcome.Declined(String reason)) {
            fail("declined: " + reason);
        }
        if (comparison.difference().isPresent()) {
            fail(reduce(oracle, trial, comparison).report());
        }
    }

    static Comparison reduce(Oracle oracle, Trial trial, Comparison failure) {
        Reducer reducer = new Reducer(oracle, failure);
        reducer.reduce(trial.generator(), trial.choices());
        return reducer.best();
    }
}
