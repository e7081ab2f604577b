package dev.pixexpr.engine;

import static dev.pixexpr.engine.Fixtures.ROW;
import static dev.pixexpr.engine.Fixtures.row;
import static dev.pixexpr.engine.Fixtures.samples;
import static dev.pixexpr.engine.Fixtures.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pixexpr.Clip;
import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Request;
import dev.pixexpr.RunException;
import dev.pixexpr.Source;
import dev.pixexpr.Syntax;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Property;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final Engine engine = Engine.named("reference").withWarnings(warnings::add);

    @Test
    void everyOptionOfADescriptionSurvivesSerialisationAndActs() throws Exception {
        FilterSpec spec = FilterSpec.infix("RESULT = $x[-2, 0] * SCALE + $lift")
                .withInputs(ROW)
                .withFormat(Format.of("GRAY16"))
                .withBoundary(Boundary.MIRROR)
                .withMacro("SCALE", "100")
                .withParameter("lift", 7)
                .withMaxSteps(5);
        FilterSpec received = (FilterSpec) throughBytes(spec);
        assertThat(received).isEqualTo(spec);
        try (Filter filter = engine.compile(received)) {
            assertThat(filter.outputType()).hasToString("GRAY16 4x1");
            assertThat(samples(filter.apply(row(1, 2, 3, 4)))).containsExactly(207, 107, 107, 207);
        }
    }

    @Test
    void aRequestSetsTheFrameNumberAndParametersForItselfAlone() {
        try (Filter filter = engine.compile(spec("x $gain * N +").withParameter("gain", 2))) {
            Request request = Request.of(row(1, 2, 3, 4));
            Frame changed = filter.apply(request.withParameter("gain", 10).withFrameNumber(5));
            assertThat(samples(changed)).containsExactly(15, 25, 35, 45);
            assertThat(samples(filter.apply(request))).containsExactly(2, 4, 6, 8);
        }
    }

    @Test
    void filtersThatShareCodeKeepTheirOwnParameters() {
        FilterSpec spec = spec("$level");
        try (Filter one = engine.compile(spec.withParameter("level", 1));
                Filter two = engine.compile(spec.withParameter("level", 2))) {
            assertThat(samples(one.apply(row(0, 0, 0, 0)))).containsOnly(1);
            assertThat(samples(two.apply(row(0, 0, 0, 0)))).containsOnly(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 12", "1, 13", "2, 14", "3, 24", "4, 34", "9, 44", "9223372036854775807, 44"})
    void otherFramesAreHeldAtTheEndsOfTheClip(long number, int expected) {
        Clip clip = Clip.of(List.of(row(1, 1, 1, 1), row(2, 2, 2, 2), row(3, 3, 3, 3), row(4, 4, 4, 4)));
        try (Filter filter = engine.compile(spec("x[0,0,-2] 10 * x[0,0,1] +"))) {
            Frame output = filter.apply(Request.ofClips(List.of(clip)).withFrameNumber(number));
            assertThat(samples(output)).containsOnly(expected);
        }
    }

    @Test
    void eachInputHasItsOwnOffsets() {
        try (Filter filter = engine.compile(spec("y[0,0,3] y[1,0,-64] +").withInputs(ROW, ROW))) {
            assertThat(filter.frameOffsets(0)).containsExactly(0);
            assertThat(filter.frameOffsets(1)).containsExactly(-64, 0, 3);
        }
    }

    @Test
    void theOutputStartsWithTheFirstInputsPropertiesEvenWhenRecycled() {
        try (Filter filter = engine.compile(spec("N seen$i").withMode(Mode.FRAME))) {
            Frame input = row(1, 2, 3, 4);
            input.properties().put("old", Property.of("text"));
            Frame first = filter.apply(input);
            assertThat(first.properties()).isEqualTo(Map.of("old", Property.of("text"), "seen", Property.of(0L)));
            assertThat(input.properties()).containsOnlyKeys("old");

            filter.recycle(first);
            Frame second = filter.apply(row(5, 6, 7, 8));
            assertThat(second).isSameAs(first);
            assertThat(second.properties()).containsOnlyKeys("seen");
            assertThat(samples(second)).containsExactly(5, 6, 7, 8);
        }
    }

    @Test
    void onlyItsOwnFramesCanBeRecycledAndOnlyOnce() {
        try (Filter filter = engine.compile(spec("x"))) {
            Frame input = row(1, 2, 3, 4);
            Frame output = filter.apply(input);
            assertThat(filter.apply(input)).isNotSameAs(output);
            filter.recycle(output);
            assertThatIllegalArgumentException().isThrownBy(() -> filter.recycle(output));
            assertThatIllegalArgumentException().isThrownBy(() -> filter.recycle(input));
        }
    }

    @Test
    void aRequestThatDoesNotFitIsRefusedByName() {
        Frame input = row(1, 2, 3, 4);
        Frame wide = Frame.allocate(new FrameType(Format.of("GRAY8"), 5, 1));
        try (Filter filter = engine.compile(spec("x"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.apply(input, input))
                    .withMessage("the filter takes 1 input, not 2");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.apply(wide))
                    .withMessage("input 0 is GRAY8 5x1, but the filter was compiled for GRAY8 4x1");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.apply(Request.of(input).withOutput(wide)))
                    .withMessage("the output is GRAY8 5x1, but the filter makes GRAY8 4x1");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.apply(Request.of(input).withParameter("gain", 1)))
                    .withMessage("the filter's description declares no parameter `gain`");
        }
    }

    @Test
    void aCompileErrorCarriesItsPlaceAndCanBeSent() throws Exception {
        FilterSpec spec = FilterSpec.of(Syntax.POSTFIX, List.of(new Source("blur.expr", "x 2 +\n  *")))
                .withInputs(ROW);
        CompileException thrown = assertThrows(CompileException.class, () -> engine.compile(spec));
        Diagnostic error =
                ((CompileException) throughBytes(thrown)).diagnostics().getFirst();
        assertThat(error.severity()).isEqualTo(Diagnostic.Severity.ERROR);
        assertThat(error.position()).hasToString("blur.expr:2:3");
        assertThat(error.position().end()).hasToString("blur.expr:2:4");
        assertThat(error.kind()).isEqualTo(Diagnostic.Code.STACK_UNDERFLOW);
        assertThat(error.report()).contains("blur.expr:2:3", error.code(), error.message(), "^");
        assertThat(thrown).hasMessage(error.report());
    }

    @Test
    void aDescriptionWithoutInputsOrProgramsIsACompileError() {
        assertThatExceptionOfType(CompileException.class).isThrownBy(() -> engine.compile(FilterSpec.postfix("1")));
        assertThatExceptionOfType(CompileException.class)
                .isThrownBy(() -> engine.compile(FilterSpec.postfix().withInputs(ROW)));
    }

    @Test
    void aRunTimeErrorNamesItsPlaceAndLeavesTheFilterUsable() {
        try (Filter filter = engine.compile(spec("#again x again# 7").withMaxSteps(3))) {
            assertThatExceptionOfType(RunException.class)
                    .isThrownBy(() -> filter.apply(row(0, 0, 1, 0)))
                    .withMessageContaining("X=2")
                    .extracting(RunException::position)
                    .hasToString("<expr>:1:10");
            assertThat(samples(filter.apply(row(0, 0, 0, 0)))).containsOnly(7);
        }
    }

    @Test
    void aMissingPropertyIsReportedOnceWhenItIsFirstMissed() {
        try (Filter filter = engine.compile(spec("x.Gain x.Lift? x.Lift 0 ? +"))) {
            Frame complete = row(0, 0, 0, 0);
            complete.properties().put("Gain", Property.of(3L));
            assertThat(samples(filter.apply(complete))).containsOnly(3);
            assertThat(warnings).isEmpty();

            filter.apply(row(0, 0, 0, 0));
            filter.apply(row(0, 0, 0, 0));
            assertThat(warnings).singleElement().satisfies(warning -> {
                assertThat(warning.message()).contains("Gain");
                assertThat(warning.position()).hasToString("<expr>:1:1");
            });
        }
    }

    @Test
    void warningsOfTheTextAreGivenForEachFilterThoughItsCodeIsCached() {
        engine.compile(spec("010")).close();
        engine.compile(spec("010")).close();
        assertThat(warnings).extracting(Diagnostic::severity).hasSize(2).containsOnly(Diagnostic.Severity.WARNING);
    }

    private static Object throughBytes(Object value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return in.readObject();
        }
    }

    @Test
    void theSpareFramesOfAClosedFilterServeTheNext() {
        Frame input = Frame.allocate(new FrameType(Format.of("GRAY8"), 17, 3));
        Frame spare;
        try (Filter first = Filter.compile(FilterSpec.postfix("x 1 +").withInputs(input.type()))) {
            spare = first.apply(input);
            first.recycle(spare);
        }
        Frame other = Frame.allocate(new FrameType(Format.of("GRAY8"), 19, 3));
        try (Filter next = Filter.compile(FilterSpec.postfix("x 2 +").withInputs(other.type()))) {
            long address = spare.plane(0).memory().address();
            assertThat(next.apply(other).plane(0).memory().address()).isEqualTo(address);
            assertThat(next.apply(other).plane(0).memory().address()).isNotEqualTo(address);
        }
    }

    @Test
    void binaryPropertiesAreCarriedAndReadByTheirFirstByte() {
        Frame input = Frame.allocate(new FrameType(Format.of("GRAY8"), 1, 1));
        input.properties().put("Data", Property.of(new byte[] {7, -1, 0}));
        try (Filter filter = Filter.compile(FilterSpec.postfix("x.Data").withInputs(input.type()))) {
            Frame output = filter.apply(input);
            assertThat(output.plane(0).get(0, 0)).isEqualTo(7);
            assertThat(output.properties()).containsEntry("Data", Property.of(new byte[] {7, -1, 0}));
        }
    }
}
