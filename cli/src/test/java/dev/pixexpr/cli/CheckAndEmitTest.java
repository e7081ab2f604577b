package dev.pixexpr.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.optimizer.lanes.LaneCode;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that run nothing. */
class CheckAndEmitTest extends CommandLineFixture {
    @ParameterizedTest
    @ValueSource(strings = {"x", "x y + z + a +", "x^1 x^2 +", "src26", "src100 x^2 +"})
    void checkAssumesInputsThatSuit(String program) {
        assertThat(pixexpr("check", program).ok().out()).isEmpty();
    }

    @Test
    void emittedIrIsAProgram() {
        String ir = pixexpr("emit -i blank:GRAY8:3x1", "X 65 +").ok().out();
        assertThat(pixexpr("run --ir -i blank:GRAY8:3x1 -o -", ir).ok().out()).endsWith("FRAME\nABC");
        assertThat(pixexpr("emit --ir", ir).ok().out()).isEqualTo(ir);
        pixexpr("run --ir -i blank:GRAY8:4x1 -o -", ir).fails(2, "GRAY8 3x1");
        pixexpr("check --ir", ir.replace("column", "colour")).fails(2, "`colour`");
        pixexpr("check --ir --infix", ir).fails(2, "--infix");
    }

    @Test
    void checkReportsEachDiagnosticOnce() {
        Outcome outcome = pixexpr("check", "x 2 + *");
        outcome.fails(2, "<expr>:1:7");
        assertThat(outcome.err()).containsOnlyOnce("error");
        assertThat(pixexpr("check", "010").err()).containsOnlyOnce("warning");
        pixexpr("check -i blank:GRAY8:2x2", "y").fails(2, "`y`");
    }

    @ParameterizedTest
    @CsvSource({
        "preprocessed, $x * 3",
        "ir, input GRAY8 1920x1080",
        "optimized, kernel",
        "lanes, put out.0",
        "llvm, define",
        "asm, ret",
        "glsl, #version",
        "spirv, GLSL.std.450"
    })
    void emitGivesEachForm(String form, String part) {
        assertThat(pixexpr("emit --infix -D GAIN=3 --to " + form, "RESULT = $x * GAIN")
                        .ok()
                        .out())
                .contains(part);
    }

    @Test
    void laneCodeReadsBackAndEachPassIsShown() {
        var result = pixexpr("emit --to lanes --after-each-pass -O cpu=x86-64-v3", "x[-1,0] x[1,0] + 2 /");
        assertThat(result.status()).isZero();
        assertThat(LaneCode.parse(result.out())).singleElement().hasToString(result.out());
        assertThat(result.err())
                .containsSubsequence(
                        "; after deduce-integers\npixexpr-ir 1",
                        "; build-tables changed nothing",
                        "; after narrow\nlanes ");
    }

    @Test
    void backendsListsThemAll() {
        assertThat(pixexpr("backends").ok().out())
                .contains("llvm: available", "glsl: available", "java: available", "reference: available");
        assertThat(pixexpr("backends --device nonesuch").ok().out()).contains("glsl: unavailable", "nonesuch");
    }

    @Test
    void everyCommandHasHelp() {
        Set<String> commands =
                Main.commandLine(Streams.ofProcess(), "").getSubcommands().keySet();
        assertThat(pixexpr("--help").ok().out()).contains(commands).contains("pixexpr plugin");
        for (String command : commands) {
            assertThat(pixexpr(command + " --help").ok().out())
                    .contains("pixexpr " + command)
                    .doesNotContain("%%");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run -o out.y4m -O lanse=4                | `lanse` is not an option of llvm or java; choose from
            run -o out.y4m -O lanes=3                | the option `lanes` of llvm is a power of two from 1 to 64, not `3`
            run -o out.y4m --backend java -O cpu=host | `cpu` is not an option of java
            diff --backend java,llvm -O device=0     | `device` is not an option of java or llvm
            emit --to asm -O cpu=z80                 | the option `cpu` of llvm is host, x86-64-v2,
            emit --to ir -O lanes=4                  | `lanes` is not an option; there are none
            """)
    void aMistakenBackendOptionIsAUsageError(String command, String message) {
        pixexpr(command + " -i blank:GRAY8:8x8 -e x").fails(Exit.USAGE, message);
    }

    @Test
    void eachBackendGetsItsOwnOptions() {
        assertThat(pixexpr("diff --backend java,llvm -O effort=low -i blank:GRAY8:8x8 -e x")
                        .ok()
                        .out())
                .contains("java: ", "llvm: ");
    }

    @Test
    void assumedInputsBringNoErrorOfTheirOwn() {
        Outcome outcome = pixexpr("check", "--- a\nx +");
        outcome.fails(2, "stack-underflow");
        assertThat(outcome.err()).containsOnlyOnce("error");
        pixexpr("check", "x", "y +", "x").fails(2, "stack-underflow");
    }

    @Test
    void checkRefusesYuvBesideRgbAsRunDoes() {
        pixexpr("check -i blank:YUV444P8:2x2 -i blank:RGB24:2x2", "x y -").fails(2, "--convert");
    }

    @Test
    void checkTakesTheProgramsOfFurtherBandsAsRunDoes() {
        String command = "check -i blank:RGB24:2x2 --take x=bands:0,1,2,0";
        pixexpr(command, "x", "x", "x", "255 x -").ok();
        pixexpr(command, "x", "x", "x", "x^2").fails(2, "<plane 3>");
        pixexpr(command, "x", "x", "x", "x", "x").fails(2, "programs");
    }
}
