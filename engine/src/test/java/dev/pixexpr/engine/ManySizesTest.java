package dev.pixexpr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Pipeline;
import dev.pixexpr.RunException;
import dev.pixexpr.Spec;
import dev.pixexpr.engine.blueprint.Resizing;
import dev.pixexpr.engine.blueprint.SpecKey;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A further size takes the translation of the others, unless that would change its meaning. */
class ManySizesTest {
    private static final List<FrameType> TYPES = List.of(type(20, 18), type(33, 17), type(48, 30), type(17, 19));
    private static final Engine JAVA = Engine.named("java");

    private static FrameType type(int width, int height) {
        return new FrameType(Format.of("YUV420P8"), width, height);
    }

    static Stream<Spec> general() {
        return Stream.of(
                FilterSpec.postfix("x[-40,1]:m x[300,-2] + width + x:height^0 - 3 /", ""),
                FilterSpec.postfix("width 2 * x:percentile x - abs"),
                FilterSpec.postfix("x width 1 - X - Y @[] ^exit^"),
                FilterSpec.postfix("X 2 / Y 2 / x^1[] X 2 * Y 2 * x^0[]:m + 2 /"),
                FilterSpec.postfix("x width 1 - height 1 - x[] + ## buf0[0,19]:m buf0:mean -"),
                FilterSpec.infix("s = 0\nfor (i = 0; i < $width; i += 1) { s += dyn($x, i, $Y) }\nRESULT = s / $width"),
                FilterSpec.postfix("--- a: frame\n9 width 1 - height 1 - @[]^0\n--- b\n$a[1,1]"),
                FilterSpec.postfix("x^0:sum width / Mean$").withMode(Mode.FRAME),
                FilterSpec.postfix("--- a: float\nx 2 *\n--- b\n$a[0,1,1] x:mean -"),
                Pipeline.of(TYPES.getFirst())
                        .then("a", FilterSpec.infix("RESULT = dyn($x, $width - 1 - $X, $Y)"), "x")
                        .then("b", FilterSpec.postfix("x[0,1] y min"), "a", "x"));
    }

    static Stream<Spec> knowingSizes() {
        return Stream.of(
                FilterSpec.infix("@if __WIDTH__ > 40\nRESULT = 1\n@else\nRESULT = 2\n@endif"),
                FilterSpec.infix("RESULT = $width ? $x : 2"),
                FilterSpec.postfix("x[100000,0]:m"),
                FilterSpec.postfix("x^0"),
                FilterSpec.postfix("x^0").withFormat(Format.of("YUV410P8")),
                FilterSpec.postfix("X width +").withFormat(Format.of("YUV410P8")),
                FilterSpec.postfix("X Y x[]").withSize(33, 17),
                FilterSpec.postfix("--- a: 1/3\nX Y x[]\n--- b\nX Y $a[]"),
                FilterSpec.postfix("3 #a 1 - dup a# Left$").withMode(Mode.FRAME));
    }

    @ParameterizedTest
    @MethodSource("general")
    void sharesItsTranslation(Spec spec) {
        assertThat(compareAtEachSize(spec)).isNotNull();
    }

    @ParameterizedTest
    @MethodSource("knowingSizes")
    void isTranslatedForEachSize(Spec spec) {
        assertThat(compareAtEachSize(spec)).isNull();
    }

    @Test
    void aFirstSizeIsGeneralOnlyOnRequestAndIfItsFramesAreBrief() {
        SpecKey brief = SpecKey.of(FilterSpec.postfix("x 7531 +").withInputs(TYPES.getFirst()));
        assertThat(Resizing.of(brief, 256, false)).isNull();
        assertThat(Resizing.of(brief, 256, true)).isNotNull();
        FilterSpec slow = FilterSpec.postfix("x" + " sin".repeat(99)).withInputs(type(4_000, 2_000));
        assertThat(Resizing.of(SpecKey.of(slow), 256, true)).isNull();
    }

    @ParameterizedTest
    @MethodSource("general")
    void generalCodeCanBeInterpreted(Spec spec) {
        for (FrameType type : TYPES) {
            Spec sized = spec.withInputs(List.of(type));
            assertThat(outcome(JAVA.withOption("effort", "none"), sized))
                    .isEqualTo(outcome(Engine.named("reference"), sized));
        }
    }

    @Test
    void theFrontEndDoesNoWorkForTheNumberOfAStandIn() {
        FilterSpec spec = FilterSpec.infix("@requires meta\nRESULT = JOIN(__WIDTH__, missing, +)")
                .withInputs(type(16_008, 16_008));
        assertThatThrownBy(() -> Translation.of(spec, new Watch.AnySize()))
                .isInstanceOfSatisfying(
                        CompileException.class,
                        e -> assertThat(e.diagnostics())
                                .extracting(Diagnostic::kind)
                                .containsExactly(Diagnostic.Code.INPUT_SIZE));
    }

    @Test
    void aMistakeNamesTheRealSizes() {
        for (int width = 20; width < 23; width++) {
            FilterSpec spec = FilterSpec.postfix("x y +").withInputs(type(width, 18), type(60, 18));
            assertThatThrownBy(() -> JAVA.check(spec))
                    .isInstanceOf(CompileException.class)
                    .hasMessageContaining("is 60x18, but the output is " + width + "x18");
        }
    }

    @Test
    void aFailureNamesItsPixel() {
        for (FrameType type : TYPES) {
            try (Filter filter = JAVA.compile(FilterSpec.postfix("a{}^1 0 X width 1 - = Y 0 = * a{}! 0", "")
                    .withInputs(type))) {
                assertThatThrownBy(() -> filter.apply(Frame.allocate(type)))
                        .isInstanceOf(RunException.class)
                        .hasMessageContaining("X=" + (type.width() - 1) + ", Y=0");
            }
        }
    }

    private static Resizing compareAtEachSize(Spec spec) {
        for (FrameType type : TYPES) {
            Spec sized = spec.withInputs(List.of(type));
            assertThat(outcome(JAVA, sized)).isEqualTo(outcome(Engine.named("reference"), sized));
        }
        return Resizing.of(SpecKey.of(spec.withInputs(List.of(TYPES.getLast()))), 1_024, false);
    }

    private static List<Object> outcome(Engine engine, Spec spec) {
        Frame input = Frame.allocate(spec.inputs().getFirst());
        for (Plane plane : input.planes()) {
            for (int y = 0; y < plane.type().height(); y++) {
                for (int x = 0; x < plane.type().width(); x++) {
                    plane.setBits(x, y, 7 * x + 29 * y);
                }
            }
        }
        try (Filter filter = engine.compile(spec)) {
            Frame output = filter.apply(input);
            List<Object> outcome = new ArrayList<>(List.of(engine.check(spec).outputs(), output.properties()));
            output.planes().forEach(plane -> outcome.add(Arrays.toString(Fixtures.samples(plane))));
            return outcome;
        }
    }
}
