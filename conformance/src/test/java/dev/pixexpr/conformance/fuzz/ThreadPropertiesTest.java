package dev.pixexpr.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Input;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.generate.Profile;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** One thread and many give the same bits. Random pictures are too small to be shared out, so they are stacked. */
class ThreadPropertiesTest {
    private static final int SAMPLES = 150_000;

    @Provide
    Arbitrary<Trial> trials() {
        return Trials.of(
                List.of(Profile.GENERAL, Profile.CONTROL, Profile.SMALL_INTEGERS, Profile.TABLES, Profile.COORDINATES),
                List.of(Syntax.POSTFIX));
    }

    @Provide
    Arbitrary<String> backends() {
        return Arbitraries.of("llvm", "java");
    }

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void oneThreadOrMany(@ForAll("trials") Trial trial, @ForAll("backends") String backend) {
        Scenario scenario = trial.scenario();
        Scenario tall = scenario.withInputs(
                scenario.inputs().stream().map(ThreadPropertiesTest::stacked).toList());
        Engine engine = Engine.named(backend);
        Oracle oracle = new Oracle(new Runner(engine.withThreads(1))::run, new Runner(engine.withThreads(5))::run);
        assertThat(oracle.compare(tall).difference()).as(tall.describe()).isEmpty();
    }

    private static Input stacked(Input input) {
        FrameType type = input.type();
        Frame tall =
                Frame.allocate(new FrameType(type.format(), type.width(), Math.min(SAMPLES / type.width(), 20_001)));
        for (int index = 0; index < tall.planes().size(); index++) {
            Plane source = input.frame().plane(index);
            for (int y = 0; y < tall.plane(index).type().height(); y++) {
                tall.plane(index).row(y).copyFrom(source.row(y % source.type().height()));
            }
        }
        tall.properties().putAll(input.frame().properties());
        return new Input(tall, Map.of(), input.padding());
    }
}
