package dev.pixexpr.conformance;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.cases.Step;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What tests ask of a scenario, and do to it. */
public final class Scenarios {
    private static final Pattern FRAME_STAGE = Pattern.compile("(?im)^\\s*---.*:.*\\bframe\\b");

    private Scenarios() {}

    /** Returns whether any step or stage runs in frame mode. */
    public static boolean hasFrameMode(Scenario scenario) {
        return scenario.steps().stream()
                .anyMatch(step -> step.spec().mode() == Mode.FRAME
                        || step.programs().stream().anyMatch(FRAME_STAGE.asPredicate()));
    }

    /** Returns the scenario with the description of every step changed. */
    public static Scenario withSpecs(Scenario scenario, UnaryOperator<FilterSpec> change) {
        return scenario.withGraph(
                scenario.inputs(),
                scenario.steps().stream()
                        .map(step -> new Step(change.apply(step.spec()), step.inputs()))
                        .toList(),
                scenario.outputs());
    }
}
