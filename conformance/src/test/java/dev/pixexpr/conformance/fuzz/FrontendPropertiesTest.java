package dev.pixexpr.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.direct.DirectEvaluator;
import dev.pixexpr.conformance.generate.Choices;
import dev.pixexpr.conformance.generate.Generator;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** The reference interpreter runs what the front end gives it, so the front end needs checks of its own. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class FrontendPropertiesTest {
    @Provide
    Arbitrary<Trial> postfix() {
        return Trials.in(Syntax.POSTFIX);
    }

    @Provide
    Arbitrary<Trial> infix() {
        return Trials.in(Syntax.INFIX);
    }

    @Property(tries = 2_000, seed = "1")
    void postfixMeansWhatItsTokensDo(@ForAll("postfix") Trial trial) {
        Trials.assertAgree(new Oracle(Trials.REFERENCE::run, FrontendPropertiesTest::direct), trial);
    }

    @Property(tries = 2_000, seed = "2")
    void bothSyntaxesGiveTheSameBits(@ForAll("infix") Trial trial) {
        Scenario infix = withAmpleSteps(trial.scenario());
        Scenario postfix = withAmpleSteps(new Generator(trial.generator().profile(), Syntax.POSTFIX)
                .generate(Choices.replay(trial.choices().made())));
        Comparison comparison = Comparison.of(infix, Trials.REFERENCE.run(postfix), Trials.REFERENCE.run(infix));
        assertThat(comparison.difference())
                .as("%s%n%s", postfix.describe(), infix.describe())
                .isEmpty();
    }

    /** Postfix runs both arms of a select, so the loops in them take steps that infix saves. */
    private static Scenario withAmpleSteps(Scenario scenario) {
        return new Scenario(scenario.spec().withMaxSteps(5_000), scenario.frameNumber(), scenario.inputs());
    }

    private static Outcome direct(Scenario scenario) {
        return new DirectEvaluator(scenario).run();
    }
}
