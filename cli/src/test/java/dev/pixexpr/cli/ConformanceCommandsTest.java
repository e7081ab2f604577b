package dev.pixexpr.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.conformance.cases.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** {@code conform}, {@code fuzz} and {@code diff} where backends agree. {@link OwnBackendTest} has one that does not. */
class ConformanceCommandsTest extends CommandLineFixture {
    private static final String CASES = """
            {"name":"sum","expr":["x 1 +"],"inputs":[{"format":"GRAY8","width":2,"height":1,"planes":[[1,2]]}],\
            "expect":{"planes":[[2,3]]}}
            {"name":"once","expr":["0 0 x^0[] A$"],"mode":"frame","inputs":[{"format":"GRAY8","width":1,"height":1,"planes":[[1]]}],\
            "expect":{"planes":[[1]]}}
            """;

    @Test
    void conformCountsAndSkipsWhatIsDeclined() throws IOException {
        write("a.jsonl", CASES);
        assertThat(pixexpr("conform ~/a.jsonl ~/a.jsonl --backend java").ok().out())
                .isEqualTo("4 passed, 0 failed\n");
        assertThat(pixexpr("conform ~/a.jsonl --backend java --only su").ok().out())
                .isEqualTo("1 passed, 0 failed\n");
        assertThat(pixexpr("conform ~/a.jsonl --backend glsl").ok().out())
                .startsWith("SKIP once: ")
                .endsWith("\n1 skipped\n1 passed, 0 failed\n");
    }

    @Test
    void conformFailsOnAnAlteredValue() throws IOException {
        write("a.jsonl", CASES.replace("[[2,3]]", "[[2,4]]"));
        Outcome outcome = pixexpr("conform ~/a.jsonl --backend reference");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEqualTo("""
                FAIL sum: plane 0: 1 of 2 samples differ, first at X=1, Y=0: expected 4, got 3
                1 passed, 1 failed
                """);
    }

    @Test
    void conformNamesWhatIsWrongWithItsFiles() throws IOException {
        write("a.jsonl", CASES);
        write("bad.jsonl", CASES + "{\n");
        pixexpr("conform ~/none.jsonl").fails(1, "~/none.jsonl", "no such file");
        pixexpr("conform ~/bad.jsonl").fails(2, "~/bad.jsonl:3: not valid JSON");
        pixexpr("conform ~/a.jsonl --only nothing").fails(2, "no case has `nothing`");
    }

    @Test
    void fuzzComparesExactlyThatManyPrograms() throws IOException {
        assertThat(pixexpr("fuzz --backend java --seed 3 --count 25 --save ~/f.jsonl")
                        .ok()
                        .out())
                .startsWith("comparing java with the reference, seed 3\n")
                .endsWith("\n25 passed, 0 failed\n");
        assertThat(pixexpr("fuzz --backend java --seconds 0.2 --seed 1 --save ~/f.jsonl")
                        .ok()
                        .out())
                .containsPattern("\n[1-9]\\d* passed, 0 failed\n$");
        assertThat(files()).isEmpty();
    }

    @Test
    void fuzzComparesPipelinesWithTheDirectOracleAndSaysWhatHasFired() {
        String line = "fuzz --backend java --oracle direct --profile pipeline --seed 1 --count 5 --threads 1";
        assertThat(pixexpr(line).ok().out())
                .startsWith("comparing java with the direct evaluator, seed 1\nin 5 of the programs:\n")
                .containsPattern("\\d+ of \\d+ ops fired; never .*\n.* passes fired.*\n.* of 3 schedules fired")
                .endsWith("\n5 passed, 0 failed\n");
        assertThat(pixexpr(line + " --coverage").ok().out()).containsPattern("\n +store +5\n");
        pixexpr(line + " --syntax ir").fails(2, "postfix and infix");
    }

    @Test
    void fuzzGivesEachOfSeveralBackendsItsCount() {
        assertThat(pixexpr("fuzz --backend glsl,java --profile frame,tables --syntax postfix --seed 1 --count 4")
                        .ok()
                        .out())
                .startsWith("comparing glsl and java with the reference, seed 1\nglsl: in ")
                .containsPattern("\nglsl: 4 equal frames, 0 equal errors, [1-9]\\d* declined")
                .containsPattern("\njava: \\d equal frames, \\d equal errors, 0 declined")
                .endsWith("\n8 passed, 0 failed\n");
    }

    @Test
    void fuzzCanRepeatOneProgram() {
        String options = "fuzz --backend reference --seed 5 -v --profile small-integers --syntax infix --count ";
        String third = pixexpr(options + "1 --first 2").err();
        assertThat(third).startsWith("program 2: ").contains("RESULT = ");
        assertThat(pixexpr(options + "3").err()).endsWith(third);
    }

    @Test
    void fuzzRefusesWhatWouldCheckNothing() {
        pixexpr("fuzz --backend java --count 0").fails(2, "--count");
        pixexpr("fuzz --backend java --profile odd").fails(2, "small-integers");
        pixexpr("fuzz --backend glsl --profile frame --syntax postfix").fails(2, "declines all these programs");
    }

    @Test
    void diffRunsEveryBackendOnAPipe() {
        assertThat(piped(clip("abc", "def"), "diff -i -", "x[1,0,-1] x + 3 /")
                        .ok()
                        .out())
                .isEqualTo("""
                glsl: 0 of 6 samples differ
                java: 0 of 6 samples differ
                llvm: 0 of 6 samples differ
                """);
    }

    @Test
    void diffComparesEveryOutputOfAPipeline() {
        assertThat(pixexpr(
                                "diff -i blank:GRAY8:3x2 --backend java",
                                "--- a: output\nx 1 +\n--- b: output, 4x1\nX Y $a[]")
                        .ok()
                        .out())
                .isEqualTo("java: 0 of 10 samples differ\n");
    }

    @Test
    void diffSkipsABackendOnlyIfItWasNotAskedFor() {
        String line = "diff -i blank:GRAY8:2x2 --per-frame";
        assertThat(pixexpr(line, "0 0 x^0[] A$").ok().out())
                .startsWith("glsl: skipped: ")
                .hasLineCount(3);
        pixexpr(line + " --backend glsl", "0 0 x^0[] A$").fails(1, "frame mode");
        pixexpr(line + " --backend odd", "0 0 x^0[] A$").fails(2, "no backend `odd`");
    }

    @Test
    void diffReportsTheProgramsOwnErrors() throws IOException {
        pixexpr("diff -i blank:GRAY8:2x2 -o ~/map.png", "x +").fails(2, "stack");
        assertThat(files()).isEmpty();
        Outcome endless = pixexpr("diff -i blank:GRAY8:2x2 --max-steps 5 --backend java", "#l 1 l# x");
        endless.fails(1, "frame 0: ", "step");
        assertThat(endless.out()).isEqualTo("java: 0 of 0 samples differ\n");
    }

    @Test
    void diffReplacesNoFileUnasked() throws IOException {
        write("map.png", "mine");
        pixexpr("diff -i blank:GRAY8:2x2 --backend java -o ~/map.png", "x").fails(1, "--overwrite");
        assertThat(read("map.png")).isEqualTo("mine");
    }
}
