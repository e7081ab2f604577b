package dev.pixexpr.conformance.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.Scenarios;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.cases.Step;
import dev.pixexpr.conformance.fuzz.Trial;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The shapes in which schedules go wrong are all drawn, and often enough. */
class GraphGeneratorTest {
    private static final List<Scenario> ALL = LongStream.range(0, 400)
            .mapToObj(number -> Trial.of(1, number, List.of(Profile.PIPELINE), List.of(Syntax.POSTFIX))
                    .scenario())
            .toList();
    private static final List<Scenario> PIPELINES =
            ALL.stream().filter(scenario -> !scenario.isSingle()).toList();

    @Test
    void theSameGraphsAreAlsoWrittenAsOneText() {
        assertThat(ALL.stream()
                        .filter(Scenario::isSingle)
                        .map(each -> each.programs().getFirst())
                        .collect(Collectors.joining()))
                .contains(
                        "--- s",
                        ": plane 1",
                        "mirror",
                        "frame",
                        "from s",
                        "output",
                        ":mean",
                        ":percentile",
                        ":histogram",
                        " random");
    }

    static Stream<Arguments> shapes() {
        return Stream.of(
                shape(
                        "a diamond",
                        25,
                        each -> liveSteps(each)
                                .flatMap(step -> step.inputs().stream().distinct())
                                .filter(clip -> clip >= each.inputs().size())
                                .collect(Collectors.groupingBy(clip -> clip, Collectors.counting()))
                                .values()
                                .stream()
                                .anyMatch(readers -> readers > 1)),
                shape(
                        "a stencil on a stencil, both over several rows",
                        40,
                        each -> liveSteps(each)
                                .anyMatch(step -> isStencil(step)
                                        && stepsOf(each, step).anyMatch(GraphGeneratorTest::isStencil))),
                shape(
                        "mixed formats",
                        50,
                        each -> liveSteps(each)
                                        .map(step -> step.spec().format())
                                        .distinct()
                                        .count()
                                > 1),
                shape(
                        "mixed boundaries",
                        40,
                        each -> liveSteps(each)
                                        .map(step -> step.spec().boundary())
                                        .distinct()
                                        .count()
                                > 1),
                shape(
                        "subsampled planes",
                        5,
                        each -> liveSteps(each)
                                .anyMatch(step -> step.spec().format() != null
                                        && step.spec().format().subsampleW() > 0)),
                shape(
                        "an unused step",
                        5,
                        each -> liveSteps(each).count() < each.steps().size()),
                shape(
                        "no unused step",
                        60,
                        each -> liveSteps(each).count() == each.steps().size()),
                shape("several outputs", 5, each -> each.outputs().size() > 1),
                shape("a step in frame mode", 5, Scenarios::hasFrameMode),
                shape(
                        "another frame of a step",
                        5,
                        each -> liveSteps(each)
                                .anyMatch(step -> IntStream.range(
                                                0, step.inputs().size())
                                        .anyMatch(index -> step.inputs().get(index)
                                                        >= each.inputs().size()
                                                && step.programs()
                                                        .getFirst()
                                                        .matches(".*\\b" + Setting.letter(index)
                                                                + "(\\^\\d)?\\[-?\\d+,-?\\d+,.*")))),
                shape(
                        "a reduction",
                        15,
                        each -> String.join(" ", each.programs()).matches(".*:(mean|sum|m..imum|count|percentile).*")),
                shape(
                        "a run-time error",
                        2,
                        each -> each.programs().stream().anyMatch(text -> text.contains("{}!"))
                                && each.types().getFirst().byteSize() < 20_000
                                && Runner.reference(each) instanceof Outcome.ProgramError),
                shape(
                        "several bands",
                        60,
                        each -> each.handling().threads().equals(List.of(1, 3))
                                && each.types().getFirst().height()
                                        > 4
                                                * Integer.parseInt(each.handling()
                                                        .options()
                                                        .getOrDefault("rows", "1000"))));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void isDrawn(Predicate<Scenario> shape, int percent) {
        assertThat(100 * PIPELINES.stream().filter(shape).count() / PIPELINES.size())
                .isGreaterThanOrEqualTo(percent);
    }

    private static Arguments shape(String name, int percent, Predicate<Scenario> test) {
        return Arguments.of(Named.of(name, test), percent);
    }

    private static boolean isStencil(Step step) {
        return step.programs().getFirst().matches(".*\\[-?\\d+,-?[1-9].*");
    }

    private static Stream<Step> stepsOf(Scenario scenario, Step reader) {
        return steps(scenario, reader.inputs().stream());
    }

    private static Stream<Step> steps(Scenario scenario, Stream<Integer> clips) {
        int first = scenario.inputs().size();
        return clips.filter(clip -> clip >= first).map(clip -> scenario.steps().get(clip - first));
    }

    private static Stream<Step> liveSteps(Scenario scenario) {
        Set<Integer> live = new HashSet<>(scenario.results());
        for (int index = scenario.steps().size() - 1; index >= 0; index--) {
            if (live.contains(scenario.inputs().size() + index)) {
                live.addAll(scenario.steps().get(index).inputs());
            }
        }
        return steps(scenario, live.stream());
    }
}
