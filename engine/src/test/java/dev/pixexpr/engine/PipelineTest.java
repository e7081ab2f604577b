package dev.pixexpr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.Clip;
import dev.pixexpr.CompileException;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Outline;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Request;
import dev.pixexpr.RunException;
import dev.pixexpr.Spec;
import dev.pixexpr.engine.blueprint.Blueprint;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineTest {
    private static final FrameType GRAY = new FrameType(Format.of("GRAY8"), 37, 29);
    private static final Format FLOATS = Format.of("GRAYS");
    private static final String BLUR = "x[0,-2] x[-1,0] + x[1,1] + 3 /";

    private static Frame noise(FrameType type, int seed) {
        Frame frame = Frame.allocate(type);
        Random random = new Random(seed);
        for (Plane plane : frame.planes()) {
            for (int i = 0; i < plane.type().width() * plane.type().height(); i++) {
                plane.set(i % plane.type().width(), i / plane.type().width(), random.nextInt(256));
            }
        }
        return frame;
    }

    private static List<Integer> bits(Frame frame) {
        List<Integer> bits = new ArrayList<>();
        for (Plane plane : frame.planes()) {
            for (int i = 0; i < plane.type().width() * plane.type().height(); i++) {
                bits.add(
                        plane.getBits(i % plane.type().width(), i / plane.type().width()));
            }
        }
        return bits;
    }

    private static List<Frame> video(int length) {
        return IntStream.range(0, length)
                .mapToObj(number -> noise(GRAY, number))
                .toList();
    }

    /** The definition: each step is a filter of its own, which makes all its frames. */
    private static List<List<Frame>> stepByStep(Pipeline pipeline, List<Frame> input) {
        List<List<Frame>> clips = new ArrayList<>(List.of(input));
        for (Pipeline.Step step : pipeline.steps()) {
            List<List<Frame>> taken = step.inputs().stream().map(clips::get).toList();
            Spec spec = step.spec()
                    .withInputs(
                            taken.stream().map(clip -> clip.getFirst().type()).toList());
            Request request = Request.ofClips(taken.stream().map(Clip::of).toList());
            try (Filter filter = Engine.named("reference").compile(spec)) {
                clips.add(LongStream.range(0, input.size())
                        .mapToObj(number -> filter.apply(request.withFrameNumber(number)))
                        .toList());
            }
        }
        return clips;
    }

    private static void assertAsStepByStep(Pipeline pipeline, int length) {
        List<Frame> input = video(length);
        List<List<Frame>> expected = stepByStep(pipeline, input);
        List<Integer> outputs = pipeline.outputs().isEmpty() ? List.of(expected.size() - 1) : pipeline.outputs();
        for (Engine engine : List.of(
                Engine.named("reference"),
                Engine.named("java").withThreads(1),
                Engine.named("java").withThreads(3).withOption("rows", "3"))) {
            try (Filter filter = engine.compile(pipeline)) {
                for (int number = 0; number < length; number++) {
                    List<Frame> frames = filter.applyAll(
                            Request.ofClips(List.of(Clip.of(input))).withFrameNumber(number));
                    assertThat(frames).hasSameSizeAs(outputs);
                    for (int index = 0; index < frames.size(); index++) {
                        Frame wanted = expected.get(outputs.get(index)).get(number);
                        assertThat(bits(frames.get(index))).isEqualTo(bits(wanted));
                        assertThat(frames.get(index).properties()).isEqualTo(wanted.properties());
                    }
                }
            }
        }
    }

    private static FilterSpec postfix(String... programs) {
        return FilterSpec.postfix(programs);
    }

    @Test
    void eachStageIsRoundedAndClampedToItsOwnFormat() {
        assertAsStepByStep(
                Pipeline.of(GRAY)
                        .then("a", postfix("x 1.7 *"), "x")
                        .then("b", postfix("x 3 /").withFormat(Format.of("GRAYH")), "a")
                        .then("c", postfix("x y - 9 *").withFormat(FLOATS), "b", "x"),
                1);
    }

    @ParameterizedTest
    @EnumSource(Boundary.class)
    void aReadPastTheEdgeGivesTheSampleOfTheStage(Boundary boundary) {
        assertAsStepByStep(
                Pipeline.of(GRAY)
                        .then("ramp", postfix("X Y 3 * +"), "x")
                        .then("square", postfix("x dup *").withFormat(FLOATS), "x")
                        .then("soft", postfix(BLUR).withBoundary(boundary), "ramp")
                        .then(
                                "softer",
                                postfix(BLUR + " y[2,-5] + x[0,7] -")
                                        .withBoundary(boundary)
                                        .withFormat(FLOATS),
                                "soft",
                                "square"),
                1);
    }

    @Test
    void outputsMayFeedEachOther() {
        assertAsStepByStep(
                Pipeline.of(GRAY)
                        .then("soft", postfix(BLUR), "x")
                        .then("same", postfix(""), "soft")
                        .then("detail", postfix("x y[0,1] -").withFormat(FLOATS), "x", "soft")
                        .withOutputs("detail", "soft", "same"),
                1);
    }

    @Test
    void aStageIsHeldAtTheEndsOfTheClipWhenItIsReadAtOtherFrames() {
        Pipeline pipeline = Pipeline.of(GRAY)
                .then("shared", postfix("x 2 /"), "x")
                .then("next", postfix("x[0,0,1] N +"), "shared")
                .then("before", postfix("x[0,0,-2] x + y + 3 /"), "next", "shared")
                .withOutputs("before", "next");
        assertAsStepByStep(pipeline, 5);
        assertThat(Engine.auto().check(pipeline).inputs().getFirst().frameOffsets())
                .containsExactly(-2, -1, 0, 1);
    }

    @Test
    void laterStagesReadWhatAFrameProgramWrote() {
        Pipeline pipeline = Pipeline.of(GRAY)
                .then("measured", postfix("1 1 x^0[] Corner$ 7 2 2 @[]^0").withMode(Mode.FRAME), "x")
                .then("passed", postfix("x 1 +"), "measured")
                .then("used", postfix("x x.Corner -"), "passed");
        assertAsStepByStep(pipeline, 2);
        Outline outline = Engine.auto().check(pipeline);
        assertThat(outline.outputs().getFirst().changedProperties()).containsExactly("Corner");
        assertThat(outline.inputs().getFirst().properties()).containsExactly("Corner");
    }

    @Test
    void onlyTheStagesThatAnOutputDependsOnFail() {
        Pipeline start = Pipeline.of(GRAY).then("bad", postfix("a{}^1 1 Y 28 = a{}! x"), "x");
        try (Filter unused = Engine.named("java").compile(start.then("out", postfix("x"), "x"));
                Filter unread = Engine.named("java").compile(start.then("out", postfix("x"), "x", "bad"))) {
            Frame input = noise(GRAY, 1);
            assertThat(bits(unused.apply(input))).isEqualTo(bits(input));
            assertThatThrownBy(() -> unread.apply(input))
                    .isInstanceOf(RunException.class)
                    .hasMessageContaining("Y=28");
        }
    }

    @Test
    void eachStepHasItsOwnParameters() {
        FilterSpec add = postfix("x $step +");
        Pipeline pipeline = Pipeline.of(GRAY)
                .then("a", add.withParameter("step", 1), "x")
                .then("b", add.withParameter("step", 10), "a");
        Request request = Request.of(Frame.allocate(GRAY));
        try (Filter filter = Filter.compile(pipeline)) {
            assertThat(Stream.of(request, request.withParameter("step", 3), request.withParameter("a.step", 3))
                            .map(each -> filter.apply(each).plane(0).get(0, 0)))
                    .containsExactly(11.0, 6.0, 13.0);
            Request again =
                    request.withParameter("step", 3).withParameter("a.step", 5).withParameter("step", 4);
            assertThat(filter.apply(again).plane(0).get(0, 0)).isEqualTo(8.0);
        }
    }

    @Test
    void aPlaneThatIsOnlyCopiedMayBeShared() {
        FrameType type = new FrameType(Format.of("YUV420P8"), 8, 4);
        Pipeline pipeline =
                Pipeline.of(type).then("a", postfix("x 2 /", ""), "x").then("b", postfix("x 1 +", "", "128"), "a");
        Frame input = noise(type, 1);
        try (Filter filter = Filter.compile(pipeline)) {
            assertThat(filter.outline().outputs().getFirst().copies())
                    .isEqualTo(Map.of(1, new Outline.InputPlane(0, 1)));
            Frame sharing = Frame.wrap(
                    type, List.of(Plane.allocate(type.plane(0)), input.plane(1), Plane.allocate(type.plane(2))));
            assertThat(bits(filter.apply(Request.of(input).withOutput(sharing))))
                    .isEqualTo(bits(filter.apply(noise(type, 1))));
            assertThat(bits(input)).isEqualTo(bits(noise(type, 1)));
        }
    }

    @Test
    void aMistakeNamesItsStep() {
        assertThatThrownBy(() -> Engine.auto()
                        .check(Pipeline.of(GRAY).then("ok", postfix("x"), "x").then("bad", postfix("x +"), "ok")))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("stack-underflow")
                .hasMessageContaining("in the step `bad`");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pipeline.of(GRAY).then("a", postfix("x"), "y"))
                .withMessage("`y` is neither an input nor an earlier step");
    }

    @Test
    void limitsAreRefusedBeforeAnyStepIsRead() {
        List<Pipeline.Step> steps = IntStream.rangeClosed(0, Limits.STAGES)
                .mapToObj(i -> new Pipeline.Step("s" + i, postfix("no program"), List.of(i)))
                .toList();
        assertThatThrownBy(() -> Filter.compile(new Pipeline(List.of(GRAY), steps, List.of())))
                .hasMessage("error[limit]: the pipeline passes the limit of 4,096 stages");
        FilterSpec far = postfix("x[0,0,40]");
        assertThatThrownBy(() ->
                        Filter.compile(Pipeline.of(GRAY).then("a", far, "x").then("b", far, "a")))
                .hasMessageContaining("reaches 80 frames");
    }

    @Test
    void aThousandStagesInARowAndThirtyDiamondsRun() {
        Pipeline row = Pipeline.of(GRAY);
        for (int i = 0; i < 1_000; i++) {
            row = row.then(
                    "s" + i,
                    postfix(i % 100 == 0 ? BLUR : "x 7 * " + i % 5 + " + 255 bitand"),
                    i == 0 ? "x" : "s" + (i - 1));
        }
        assertAsStepByStep(row, 1);
        Pipeline diamonds = Pipeline.of(GRAY).then("d0", postfix("x"), "x");
        for (int i = 0; i < 30; i++) {
            diamonds = diamonds.then("l" + i, postfix(i % 2 == 0 ? "x 3 +" : "x[0,1]"), "d" + i)
                    .then("r" + i, postfix("x 0.9 *"), "d" + i)
                    .then("d" + (i + 1), postfix("x y + 2 /"), "l" + i, "r" + i);
        }
        assertAsStepByStep(diamonds, 1);
    }

    @Test
    void aRequestCanBeCancelledWithoutAnInterrupt() {
        AtomicInteger asked = new AtomicInteger();
        try (Filter endless = Engine.named("java")
                .compile(postfix("#l 1 l# x").withMaxSteps(Integer.MAX_VALUE).withInputs(GRAY))) {
            Request request = Request.of(noise(GRAY, 1)).withCancellation(() -> asked.incrementAndGet() > 20);
            assertThatThrownBy(() -> endless.apply(request)).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void stepsThatTakeTheSameReductionShareIt() {
        Pipeline pipeline = Pipeline.of(GRAY)
                .then("centred", postfix("x x:mean - 128 +"), "x")
                .then("scaled", postfix("x y:mean / x:mean *"), "centred", "x");
        assertAsStepByStep(pipeline, 1);
        assertThat(Blueprint.of(pipeline).parts().getFirst().segment().program().kernels())
                .filteredOn(kernel -> kernel.kind() instanceof Kernel.Reduce)
                .hasSize(2);
    }
}
