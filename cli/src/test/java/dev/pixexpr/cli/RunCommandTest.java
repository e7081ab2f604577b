package dev.pixexpr.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest extends CommandLineFixture {
    @ParameterizedTest
    @CsvSource({":, bcdeee, aaabcd", "2:3, de, ab", "4, e, c", ":1, bc, aa"})
    void otherFramesComeThroughAWindow(String frames, String next, String earlier) throws IOException {
        String input = clip("a", "b", "c", "d", "e", "e");
        write("in.y4m", input);
        for (String source : List.of("-", "~/in.y4m")) {
            String line = "run -i " + source + " --frames " + frames + " -o -";
            assertThat(piped(input, line, "x[0,0,1]").ok().out()).isEqualTo(clip(next.split("")));
            assertThat(piped(input, line, "x[0,0,-2]").ok().out()).isEqualTo(clip(earlier.split("")));
        }
    }

    @Test
    void framesKeepTheirNumbers() {
        assertThat(pixexpr("run -i blank:GRAY8:1x1:1000000000000 --frames 97:98 -o -", "N")
                        .ok()
                        .out())
                .isEqualTo(clip("a", "b"));
        pixexpr("run -i blank:GRAY8:1x1:3 --frames 1:5 -o -", "N").warns("the last frame is 2");
        pixexpr("run -i blank:GRAY8:1x1:3 --frames 3:5 -o -", "N").fails(2, "the last frame is 2");
    }

    @Test
    void aStillIsHeldAndAShortClipIsAnnounced() throws IOException {
        piped(clip("\1"), "run -i - -o ~/still.png", "x").ok();
        assertThat(piped(clip("a", "b", "c"), "run -i ~/still.png -i - -o -", "x y +")
                        .ok()
                        .out())
                .endsWith("FRAME\nbFRAME\ncFRAME\nd");
        write("short.y4m", clip("\1", "\2"));
        Outcome outcome = piped(clip("a", "b", "c", "d"), "run -i - -i ~/short.y4m -o -", "x y +");
        assertThat(outcome.warns("~/short.y4m has only 2 frames").out()).isEqualTo(clip("b", "d", "e", "f"));
    }

    @Test
    void programsKeepTheirOrderAndFilesMayComeFromWindows() throws IOException {
        write("u.expr", "\u00ef\u00bb\u00bf97\r\n1 +\r\n");
        pixexpr("run -i blank:YUV444P8:1x1 -o ~/out.raw -e 97 -f ~/u.expr -e 99")
                .ok();
        assertThat(read("out.raw")).isEqualTo("abc");
        Files.writeString(folder.resolve("u.expr"), "x", UTF_16);
        pixexpr("check -f ~/u.expr").fails(2, "UTF-16");
    }

    @Test
    void optionsReachTheProgram() {
        String line =
                "run -i - -o - --infix -D A=2 -DB --param gain=0.5 --prop x.G=4 --boundary MIRROR --backend reference --threads 1";
        assertThat(piped(clip("ad"), line, "@define C 1\nRESULT = $x[-2, 0] + A * $gain * $x.G + B + C")
                        .ok()
                        .out())
                .isEqualTo(clip("jg"));
        assertThat(piped(clip("a"), "run -i - -o -", "-1 x * abs").ok().out()).isEqualTo(clip("a"));
    }

    @Test
    void propertiesAreWrittenAsJsonLines() {
        String line = "run -i blank:GRAY8:1x1:2 --per-frame --prop x.Note=\"é\" --props-out -";
        assertThat(new String(pixexpr(line, "N Count$i N 0 / Ratio$f").ok().bytes(), UTF_8).lines())
                .containsExactly(
                        "{\"Count\":0,\"Note\":\"\\\"é\\\"\",\"Ratio\":\"nan\"}",
                        "{\"Count\":1,\"Note\":\"\\\"é\\\"\",\"Ratio\":\"inf\"}");
    }

    @ParameterizedTest
    @CsvSource({
        "GRAY8, X 51 * 51 +, 0.4, 153, 51",
        // The mean is rounded once, to the float 2863311616, and then scaled.
        "GRAY32, X 4294967296 *, 0.666666686690102, 4294967295, 0",
        // A sum in doubles would lose the 3.
        "GRAYS, X 1 = 3 X 1 - 100 exp2 * ?, 1.0, 1.2676506002282294E30, -1.2676506002282294E30",
        "GRAYH, X 1 = 0 0 / X ?, \"nan\", 2.0, 0.0",
    })
    void statisticsAreExact(String format, String program, String average, String max, String min) {
        pixexpr("run -i blank:" + format + ":3x1 -o ~/in.raw", program).ok();
        assertThat(pixexpr("run -i raw:" + format + ":3x1:~/in.raw --stats --props-out -", "x")
                        .ok()
                        .out())
                .isEqualTo("{\"PlaneStatsAverage\":" + average + ",\"PlaneStatsMax\":" + max + ",\"PlaneStatsMin\":"
                        + min + "}\n");
    }

    @Test
    void nothingIsReplacedUnasked() throws IOException {
        write("a.y4m", clip("a"));
        Files.setPosixFilePermissions(folder.resolve("a.y4m"), PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(folder.resolve("link.y4m"), Path.of("a.y4m"));
        pixexpr("run -i ~/a.y4m -o ~/a.y4m", "x 1 +").fails(1, "~/a.y4m", "--overwrite");
        pixexpr("run -i ~/a.y4m -o ~/b.y4m --props-out ~/link.y4m", "x 1 +").fails(1, "--overwrite");
        assertThat(read("a.y4m")).isEqualTo(clip("a"));
        pixexpr("run -i ~/a.y4m -o ~/link.y4m --overwrite", "x 1 +").ok();
        assertThat(read("a.y4m")).isEqualTo(clip("b"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("a.y4m")))
                .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        assertThat(files()).containsExactly("a.y4m", "link.y4m");
    }

    @Test
    void aFailingFrameIsNamedAndLeavesTheOldFile() throws IOException {
        String program = "#again N 2 = again# 97";
        write("out.y4m", "old");
        pixexpr("run -i blank:GRAY8:1x1:5 --max-steps 9 -o ~/out.y4m --overwrite", program)
                .fails(1, "frame 2", "<expr>:1:");
        assertThat(read("out.y4m")).isEqualTo("old");
        pixexpr("run -i blank:GRAY8:1x1:5 --max-steps 9 -o ~/%d.png", program).fails(1, "frame 2");
        assertThat(files()).containsExactly("out.y4m");
        assertThat(pixexpr("run -i blank:GRAY8:1x1:5 --max-steps 9 -o -", program)
                        .out())
                .isEqualTo(clip("a", "a"));
    }

    @ParameterizedTest
    @CsvSource({
        "run -e x -o ~/o.png, 2, no input",
        "run -i blank:GRAY8:2x2 -o ~/o.png, 2, no program",
        "run -i blank:GRAY8:2x2 -e x, 2, no output",
        "run -i blank:GRAY8:2x2 -e + -o ~/o.png, 2, <expr>:1:1",
        "run -i blank:GRAY8:2x2 -i blank:GRAY8:3x2 -e y -o ~/o.png, 2, 3x2",
        "run -i ~/none.png -e x -o ~/o.png, 1, ~/none.png: there is no such",
        "run -i ~ -e x -o ~/o.png, 2, folder",
        "run -i blank:GRAY8:2x2 -f ~/none -o ~/o.png, 1, ~/none",
        "run -i blank:GRAY8:2x2 -e x -o ~/none/o.png, 1, cannot write ~/none/o.png",
        "run -i blank:GRAY8:2x2 -e x -o ~/o, 2, extension",
        "run -i blank:GREY8:2x2 -e x -o -, 2, GREY8",
        "run -i blank:GRAY8:2 -e x -o -, 2, blank:FORMAT:WxH",
        "run -i blank:GRAY8:70000x2 -e x -o -, 2, limits",
        "run -i blank:GRAY8:2x2 -e x -o - --frames 3:1, 2, ends before",
        "run -i blank:GRAY8:2x2 -e x -o - --backend cuda, 2, llvm",
        "run -i blank:GRAY8:2x2 -e x -o - --threads 0, 2, at least 1",
        "run -i blank:GRAY8:2x2 -e x -o - --prop y.A=1, 2, not there",
        "'run -i blank:GRAY8:2x2 -e x -o - --prop x.A=1,5', 2, not a number",
        "run -i blank:GRAY8:2x2 -e x -o - --props-out -, 2, standard output too",
        "run --overwrit, 2, --overwrite",
        "rnu, 2, rnu",
        "emit -e x --to elf, 2, optimized",
    })
    void aMistakeGetsOneMessageAndLeavesNothing(String line, int status, String words) throws IOException {
        Outcome outcome = pixexpr(line);
        outcome.fails(status, words);
        assertThat(outcome.out()).isEmpty();
        assertThat(files()).isEmpty();
    }

    @Test
    void aTerminalGetsABar() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams terminal = Streams.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, true);
        assertThat(Main.run(terminal, arguments("run -i blank:GRAY8:1x1:7 -o -", "x")))
                .isZero();
        assertThat(err.toString(UTF_8))
                .contains("100%", "7/7 frames", "frames/s")
                .endsWith("\n");
    }

    @Test
    void aCommentEndsAtALineEndOfAnyKind() throws IOException {
        for (String end : List.of("\n", "\r\n", "\r")) {
            write("p.expr", "RESULT = 97 # a" + end + "RESULT += 1" + end);
            assertThat(pixexpr("run -i blank:GRAY8:1x1 --infix -f ~/p.expr -o -")
                            .ok()
                            .out())
                    .endsWith("FRAME\nb");
        }
    }

    @Test
    void anEmptyFileCopiesWithAWarning() throws IOException {
        write("p.expr", "");
        assertThat(piped(clip("abc"), "run -i - -f ~/p.expr -o -")
                        .warns("p.expr is empty")
                        .out())
                .endsWith("FRAME\nabc");
    }
}
