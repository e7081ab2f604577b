package dev.pixexpr.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Source;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseFileException;
import dev.pixexpr.conformance.cases.CaseReader;
import dev.pixexpr.conformance.cases.CaseWriter;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release has written opens whole, and gives the results that it gave then. */
class StoredFilesTest {
    private static final Path FOLDER =
            Path.of(System.getProperty("pixexpr.root"), "conformance/src/test/resources/stored/1.0.0");
    private static final Path CASES = FOLDER.resolve("cases.jsonl");

    static Stream<Named<Case>> cases() throws IOException, CaseFileException {
        return CaseReader.read(CASES).stream().map(each -> Named.of(each.name(), each));
    }

    static List<String> irTexts() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".ir"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void noFieldOfACaseIsLost() throws IOException, CaseFileException {
        assertThat(CaseReader.read(CASES)).map(CaseWriter::write).isEqualTo(Files.readAllLines(CASES));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCasePasses(Case stored) {
        assertPasses(stored, stored.scenario());
    }

    @ParameterizedTest
    @MethodSource("irTexts")
    void irTextGivesTheResultOfItsCase(String file) throws IOException, CaseFileException {
        Case stored = CaseReader.read(CASES).stream()
                .filter(each -> file.startsWith(each.name() + "."))
                .findFirst()
                .orElseThrow();
        // IR text counts every round of a loop as a step, and holds the checks of its source's own limit.
        Scenario ample = Scenarios.withSpecs(stored.scenario(), spec -> spec.withMaxSteps(1 << 20));
        List<String> text = List.of(Files.readString(FOLDER.resolve(file)));
        assertPasses(stored, ample.withStep(0, ample.steps().getFirst().withPrograms(Syntax.IR, text)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aSerialisedSpecIsThatOfItsCase(Case stored) throws IOException, ClassNotFoundException {
        assertThat(deserialise(stored.name())).isEqualTo(stored.scenario().spec());
    }

    @Test
    void aSerialisedSpecKeepsEveryField() throws IOException, ClassNotFoundException {
        FrameType type = new FrameType(Format.of("YUV420P10"), 4, 2);
        FilterSpec spec = deserialise("every-field");
        assertThat(spec)
                .isEqualTo(FilterSpec.of(
                                Syntax.INFIX,
                                List.of(
                                        new Source("luma.expr", "RESULT = $x[-2, 0] * $gain + B + A"),
                                        new Source("chroma.expr", "")))
                        .withInputs(type, type)
                        .withFormat(Format.of("YUV420PS"))
                        .withBoundary(Boundary.MIRROR)
                        .withParameter("gain", 0.5)
                        .withParameter("bias", -1)
                        .withMacro("B", "7")
                        .withMacro("A", "2")
                        .withMaxSteps(9));
        assertThat(spec.macros().keySet()).containsExactly("B", "A");
        Frame input = Frame.allocate(type);
        input.plane(0).set(1, 0, 100);
        try (Filter filter = Engine.named("reference").compile(spec)) {
            assertThat(filter.apply(input, input).plane(0).get(0, 0)).isEqualTo(59);
        }
    }

    private static void assertPasses(Case stored, Scenario scenario) {
        for (String backend : List.of("reference", "java")) {
            assertThat(stored.expected().mismatch(new Runner(Engine.named(backend)).run(scenario)))
                    .as(backend)
                    .isEmpty();
        }
    }

    private static FilterSpec deserialise(String name) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(FOLDER.resolve(name + ".ser")))) {
            return (FilterSpec) in.readObject();
        }
    }
}
