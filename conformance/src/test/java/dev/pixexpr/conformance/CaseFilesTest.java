package dev.pixexpr.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Dialect;
import dev.pixexpr.Engine;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseFileException;
import dev.pixexpr.conformance.cases.CaseReader;
import dev.pixexpr.conformance.cases.Expectation;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.direct.DirectEvaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every file in {@code cases/} on every backend. */
class CaseFilesTest {
    static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(Path.of(System.getProperty("pixexpr.root"), "cases"))) {
            return all.filter(file -> file.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList();
        }
    }

    static Stream<Arguments> filesOnBackends() throws IOException {
        return files().stream()
                .flatMap(file -> Stream.of("reference", "java", "llvm", "glsl").map(name -> Arguments.of(file, name)));
    }

    @ParameterizedTest
    @MethodSource("filesOnBackends")
    void passes(Path file, String backend) throws IOException, CaseFileException {
        Runner runner = new Runner(Engine.named(backend));
        List<String> failures = CaseReader.read(file).parallelStream()
                .flatMap(each -> {
                    Outcome outcome = runner.run(each.scenario());
                    boolean excused = outcome instanceof Outcome.Declined
                            && backend.equals("glsl")
                            && Scenarios.hasFrameMode(each.scenario());
                    return excused
                            ? Stream.empty()
                            : each.expected().mismatch(outcome).map(how -> each.name() + ": " + how).stream();
                })
                .toList();
        assertThat(failures).isEmpty();
    }

    /** The direct evaluator checks the front end, and the cases check it. */
    @ParameterizedTest
    @MethodSource("files")
    void theDirectEvaluatorPassesWhatItRuns(Path file) throws IOException, CaseFileException {
        List<String> failures = new ArrayList<>();
        List<Case> valid = CaseReader.read(file).stream()
                .filter(each -> !(each.expected() instanceof Expectation.Failure failure
                        && failure.stage() == Outcome.Stage.COMPILE))
                .toList();
        for (Case each : valid) {
            Outcome outcome = DirectEvaluator.run(each.scenario());
            boolean excused = outcome instanceof Outcome.Declined
                    && each.scenario().steps().stream()
                            .anyMatch(step -> step.spec().syntax() != Syntax.POSTFIX
                                    || step.spec().dialect() == Dialect.AKARIN_SELECT);
            each.expected()
                    .mismatch(outcome)
                    .filter(_ -> !excused)
                    .ifPresent(how -> failures.add(each.name() + ": " + how));
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void namesAreUnique() throws IOException, CaseFileException {
        List<Case> all = new ArrayList<>();
        for (Path file : files()) {
            all.addAll(CaseReader.read(file));
        }
        assertThat(all).extracting(Case::name).hasSizeGreaterThan(600).doesNotHaveDuplicates();
    }
}
