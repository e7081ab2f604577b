package dev.pixexpr.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseReader;
import dev.pixexpr.conformance.cases.CaseWriter;
import dev.pixexpr.conformance.cases.Scenario;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fuzzer finds subtle faults in a run as short as those of the tests, and hands over a small case for each. */
class PlantedFaultsTest {
    private static final long SEED = 1;

    @ParameterizedTest
    @MethodSource("dev.pixexpr.conformance.fuzz.Fault#all")
    void isFoundReducedAndReplayed(Fault fault) {
        Oracle oracle = Oracle.of(Engine.of(fault.backend()));
        Trial trial = LongStream.range(0, BackendPropertiesTest.TRIES)
                .mapToObj(number -> Trial.of(SEED, number, Trial.USUAL_PROFILES, List.of(Syntax.POSTFIX)))
                .filter(each -> oracle.compare(each.scenario()).difference().isPresent())
                .findFirst()
                .orElseThrow(() -> new AssertionError("not found"));

        Comparison reduced = Trials.reduce(oracle, trial, oracle.compare(trial.scenario()));
        Scenario scenario = reduced.scenario();
        assertThat(String.join(" ", scenario.programs()).split(" ")).hasSizeLessThanOrEqualTo(15);
        assertThat(scenario.inputs().getFirst().type())
                .matches(type -> type.width() * type.height() <= 70, "a small picture");

        Case saved = CaseReader.parse(CaseWriter.write(reduced.toCase("saved").orElseThrow()));
        assertThat(saved.expected().mismatch(oracle.tested().apply(saved.scenario())))
                .isPresent();
        assertThat(saved.expected().mismatch(oracle.trusted().apply(saved.scenario())))
                .isEmpty();
    }
}
