package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.Engine;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import java.util.function.Function;

/**
 * Two ways to run a scenario that must agree.
 *
 * @param trusted says what is right
 * @param tested is held to it
 */
record Oracle(Function<Scenario, Outcome> trusted, Function<Scenario, Outcome> tested) {
    /** Holds an engine to the reference interpreter. */
    static Oracle of(Engine engine) {
        return new Oracle(Runner::reference, new Runner(engine)::run);
    }

    /** Runs a scenario both ways, unless it is declined. */
    Comparison compare(Scenario scenario) {
        Outcome actual = tested.apply(scenario);
        return Comparison.of(scenario, actual instanceof Outcome.Declined ? actual : trusted.apply(scenario), actual);
    }
}
