package dev.pixexpr.conformance.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.Scenarios;
import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseWriter;
import dev.pixexpr.conformance.cases.Expectation;
import dev.pixexpr.conformance.cases.InputClip;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.cases.Step;
import dev.pixexpr.conformance.fuzz.Trial;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Sort;
import dev.pixexpr.optimizer.pass.Passes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A fuzzer whose programs are dull passes every backend. These are the shares that keep it honest. */
class GeneratorTest {
    /** Most shares are taken of the same programs. */
    private static final Map<List<Object>, List<Scenario>> DRAWN = new HashMap<>();

    @AfterAll
    static void forget() {
        DRAWN.clear();
    }

    @ParameterizedTest
    @CsvSource({
        "GENERAL, POSTFIX, 70",
        "CONTROL, POSTFIX, 70",
        "FRAME, POSTFIX, 70",
        "EXTENSIONS, POSTFIX, 70",
        "SPECIAL_VALUES, POSTFIX, 40",
        "SMALL_INTEGERS, POSTFIX, 70",
        "TABLES, POSTFIX, 60",
        "COORDINATES, POSTFIX, 70",
        "LOOPS, POSTFIX, 70",
        "ARRAYS, POSTFIX, 70",
        "PIPELINE, POSTFIX, 60",
        "GENERAL, IR, 50",
        "CONTROL, IR, 50"
    })
    void outputIsMostlyFiniteAndVaried(Profile profile, Syntax syntax, int percent) {
        assertThat(share(sample(profile, syntax), each -> isLively(Runner.reference(each))))
                .isGreaterThanOrEqualTo(percent);
    }

    @ParameterizedTest
    @EnumSource(Syntax.class)
    void mostCodeSurvivesDeadCodeRemoval(Syntax syntax) {
        long before = 0;
        long after = 0;
        for (Scenario scenario : usual(syntax, 500)) {
            Program program = program(scenario);
            before += size(program);
            after += size(Passes.all().get("remove-dead-code").apply(program));
        }
        assertThat(100 * after / before).isGreaterThanOrEqualTo(85);
    }

    @Test
    void neighbouringPixelsTakeDifferentBranches() {
        List<Scenario> withJumps = sample(Profile.CONTROL, Syntax.POSTFIX).stream()
                .filter(each -> each.programs().getFirst().contains("# "))
                .toList();
        assertThat(withJumps).hasSizeGreaterThan(200);
        assertThat(share(withJumps, GeneratorTest::diverges)).isGreaterThanOrEqualTo(60);
    }

    @Test
    void someGraphsAreIrreducible() {
        assertThat(share(
                        sample(Profile.CONTROL, Syntax.POSTFIX),
                        each -> JumpGraph.isIrreducible(each.programs().getFirst())))
                .isGreaterThanOrEqualTo(5);
    }

    @Test
    void someProgramsFailAtRunTime() {
        List<Outcome> outcomes = sample(Profile.CONTROL, Syntax.POSTFIX).stream()
                .map(Runner::reference)
                .toList();
        assertThat(share(outcomes, Outcome.ProgramError.class::isInstance)).isBetween(3, 15);
        assertThat(outcomes.stream().map(Outcome::summary))
                .anyMatch(summary -> summary.contains("step"))
                .anyMatch(summary -> summary.contains("outside"));
    }

    @ParameterizedTest
    @CsvSource({
        "simplify, GENERAL, 50", "remove-dead-code, CONTROL, 10", "flatten-branches, CONTROL, 20",
        "unroll-loops, LOOPS, 40", "promote-arrays, ARRAYS, 50", "sorting-networks, SMALL_INTEGERS, 20",
        "deduce-integers, SMALL_INTEGERS, 70", "deduce-integers, COORDINATES, 70", "deduce-integers, LOOPS, 60",
        "round-in-integers, SMALL_INTEGERS, 30", "hoist, LOOPS, 20", "build-tables, TABLES, 50",
        "expand-maths, GENERAL, 30"
    })
    void aProfileMakesItsPassFire(String pass, Profile profile, int percent) {
        assertThat(share(sample(profile, Syntax.POSTFIX), each -> {
                    Program program = program(each);
                    if (List.of("simplify", "remove-dead-code").contains(pass)) {
                        return !Passes.all().get(pass).apply(program).toString().equals(program.toString());
                    }
                    Program before = clean(program);
                    for (String earlier : Passes.all().keySet().stream()
                            .takeWhile(name -> !name.equals(pass))
                            .toList()) {
                        before = clean(Passes.all().get(earlier).apply(before));
                    }
                    return !clean(Passes.all().get(pass).apply(before))
                            .toString()
                            .equals(clean(before).toString());
                }))
                .isGreaterThanOrEqualTo(percent);
    }

    @Test
    void everyKindOfTokenIsWritten() {
        Set<String> kinds = usual(Syntax.POSTFIX, 3_000).stream()
                .flatMap(each -> each.programs().stream())
                .flatMap(program -> Arrays.stream(program.split(" ")))
                .flatMap(token ->
                        Stream.of(token, token.replaceAll("-?\\d+", "0").replaceAll("[A-Z][a-z]+", "Name")))
                .collect(Collectors.toSet());
        assertThat(kinds).contains("""
                pi N width height X Y + - * / % pow ** fma neg abs sqrt sgn copysign floor ceil trunc round exp exp2 log
                log2 log10 sin cos tan asin acos atan sinh cosh tanh atan2 max min clip clamp > < >= <= = and or xor not ?
                bitand bitor bitxor bitnot dup dup0 swap swap0 drop drop0 sort0 argmin0 argmax0 argsort0 v0! v0@ a0{}^0
                a0{}@ a0{}! #g0_0 g0_0# x.Name x.Name? x y z a src0 x[0,0] x[0,0]:c x[0,0]:m x[] x[]:c x[]:m x[]:b @[]
                ^exit^ ## buf0 buf0[0,0] buf0[] width^0 height^0 x:width x:height^0 x^0[] @[]^0 a0{}^ Name$ Name$f Name$i
                Name$af Name$ai Name$d $gain range_min range_max plane_min plane_max mask_max neutral range_size neutral_y
                lerp x^0 x^0[0,0] x[0,0,0] x^0[0,0,0] 0x0 0.0""".split("\\s+"));
    }

    @Test
    void everyOpOfTheIrIsWritten() {
        Set<Object> written = new HashSet<>();
        for (Scenario scenario : usual(Syntax.IR, 1_500)) {
            program(scenario).ops(Op.class).forEach(op -> written.add(op instanceof Enum<?> ? op : op.getClass()));
        }
        assertThat(written)
                .containsAll(List.of(Basic.values()))
                .containsAll(List.of(Derived.values()))
                .containsAll(List.of(Sort.values()))
                .containsAll(List.of(Control.values()))
                .containsAll(List.of(Access.Position.values()))
                .containsAll(Arrays.stream(Access.class.getClasses())
                        .filter(Class::isRecord)
                        .toList());
    }

    @Test
    void picturesComeInEveryShape() {
        List<InputClip> inputs = usual(Syntax.POSTFIX, 3_000).stream()
                .map(each -> each.inputs().getFirst())
                .toList();
        assertThat(inputs.stream().map(input -> input.type().width()))
                .contains(1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 131, 263);
        assertThat(inputs.stream().map(input -> input.type().format().toString()))
                .contains("GRAY8", "GRAY9", "GRAY10", "GRAY16", "GRAY32", "GRAYH", "GRAYS", "RGB24", "RGBS")
                .contains("YUV420P8", "YUV422P10", "YUV410P8", "YUV444PS");
        assertThat(inputs).anyMatch(input -> input.type().width() * input.type().height() == 1);
        assertThat(share(inputs, input -> input.padding() > 0)).isBetween(25, 60);
        assertThat(inputs.stream()
                        .filter(input -> input.type().format().equals(Format.of("GRAYS")))
                        .map(input -> input.frame().plane(0).get(0, 0)))
                .contains(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, (double) Float.MIN_VALUE);
    }

    @ParameterizedTest
    @EnumSource(Syntax.class)
    void replayingTheChoicesGivesTheSameScenarioUnderAnyProfile(Syntax syntax) {
        for (int number = 0; number < 200; number++) {
            Trial trial = Trial.of(1, number, Trial.USUAL_PROFILES, List.of(syntax));
            Scenario again = new Generator(Profile.GENERAL, syntax)
                    .generate(Choices.replay(trial.choices().made()));
            assertThat(text(again)).isEqualTo(text(trial.scenario()));
        }
    }

    /** Two neighbours in a row take different jumps: a program that hashes the jumps that it takes gives two values. */
    private static boolean diverges(Scenario scenario) {
        String pass = scenario.programs().getFirst().split(" ## ", -1)[0];
        String traced = "0 path! "
                + pass.replaceAll("(?<= )(\\w+#)(?= )", "dup 0 > path@ 3 * + 1000003 % path! $1")
                        .replace(" @[]", " drop3")
                + " drop path@";
        Step step = scenario.steps().getFirst().withPrograms(Syntax.POSTFIX, List.of(traced));
        Outcome outcome = Runner.reference(Scenarios.withSpecs(
                scenario.withStep(0, step),
                spec -> spec.withFormat(spec.format().withSample(SampleType.FLOAT))));
        if (!(outcome instanceof Outcome.Output(List<Frame> frames))) {
            return false;
        }
        Plane paths = frames.getFirst().plane(0);
        return IntStream.range(0, paths.type().height())
                .anyMatch(y ->
                        IntStream.range(1, paths.type().width()).anyMatch(x -> paths.get(x, y) != paths.get(x - 1, y)));
    }

    private static String text(Scenario scenario) {
        return CaseWriter.write(new Case("", scenario, new Expectation.Failure(Outcome.Stage.RUN, "", List.of())));
    }

    private static List<Scenario> sample(Profile profile, Syntax syntax) {
        return scenarios(List.of(profile), syntax, 300);
    }

    private static List<Scenario> usual(Syntax syntax, int count) {
        return scenarios(
                Trial.USUAL_PROFILES.stream()
                        .filter(each -> each != Profile.PIPELINE)
                        .toList(),
                syntax,
                count);
    }

    private static List<Scenario> scenarios(List<Profile> profiles, Syntax syntax, int count) {
        List<Scenario> drawn = DRAWN.computeIfAbsent(List.of(profiles, syntax), _ -> new ArrayList<>());
        while (drawn.size() < count) {
            drawn.add(Trial.of(1, drawn.size(), profiles, List.of(syntax)).scenario());
        }
        return List.copyOf(drawn.subList(0, count));
    }

    private static <T> int share(List<T> all, Predicate<T> test) {
        return (int) (100 * all.stream().filter(test).count() / all.size());
    }

    /** Three in four samples are finite, and no one value fills more than three in four. */
    private static boolean isLively(Outcome outcome) {
        if (!(outcome instanceof Outcome.Output(List<Frame> frames))) {
            return false;
        }
        Plane plane = frames.getFirst().plane(0);
        int width = plane.type().width();
        int count = width * plane.type().height();
        List<Double> finite = IntStream.range(0, count)
                .mapToObj(index -> plane.get(index % width, index / width))
                .filter(Double::isFinite)
                .toList();
        return 4 * finite.size() >= 3 * count
                && finite.stream()
                        .collect(Collectors.groupingBy(value -> value, Collectors.counting()))
                        .values()
                        .stream()
                        .allMatch(times -> 4 * times <= 3L * count);
    }

    private static Program program(Scenario scenario) {
        return Translation.of((FilterSpec) scenario.spec())
                .graph()
                .stages()
                .getFirst()
                .program();
    }

    private static Program clean(Program program) {
        return program.withKernels(program.kernels().stream().map(Passes::clean).toList());
    }

    private static long size(Program program) {
        long[] count = {0};
        program.kernels().forEach(kernel -> kernel.body().walk(_ -> count[0]++));
        return count[0];
    }
}
