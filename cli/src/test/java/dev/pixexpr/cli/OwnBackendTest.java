package dev.pixexpr.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.conformance.cases.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Follows {@code docs/backends.md}: compiles its backend, puts it on the class path and checks it. */
class OwnBackendTest extends CommandLineFixture {
    private static final Path ROOT = Path.of(System.getProperty("pixexpr.root"));
    private static final String RIGHT = "boundary.resolve(in[0], plane.type().width())";

    @Test
    void theBackendOfTheManualPasses() throws IOException {
        install(RIGHT);
        assertThat(withTiny("fuzz --backend tiny --seed 1 --count 40").ok().out())
                .containsPattern("[1-9]\\d* declined and drawn again")
                .endsWith("\n40 passed, 0 failed\n");
    }

    @Test
    void benchTimesWhatItDoesNotDecline() throws IOException {
        install(RIGHT);
        Files.copy(ROOT.resolve("benchmarks/workloads.jsonl"), folder.resolve("w.jsonl"));
        Outcome bench = withTiny(
                "bench --workloads w.jsonl --only gamma-8,mandelbrot-f32 --size 16x8 --seconds 0.01 --backend tiny,java");
        bench.warns("`mandelbrot-f32` is skipped: tiny runs only");
        assertThat(bench.out()).containsPattern("\ngamma-8 +\\d").containsPattern("\nmandelbrot-f32 +- +- +\\d");
    }

    @Test
    void aFaultIsFoundSavedReplayedAndDrawn() throws IOException {
        install("Math.floorMod(in[0], plane.type().width())");

        Outcome fuzz = withTiny("fuzz --backend tiny --seed 1 --count 20 --reduce 1 --syntax postfix");
        assertThat(fuzz.status()).isEqualTo(1);
        assertThat(fuzz.out())
                .contains("FAIL program ", "1 saved in fuzz-tiny-1.jsonl")
                .containsPattern("\n[1-9]\\d? passed, [1-9]\\d? failed\n$");
        assertThat(withTiny("conform fuzz-tiny-1.jsonl --backend tiny").out()).endsWith("0 passed, 1 failed\n");
        pixexpr("conform ~/fuzz-tiny-1.jsonl --backend java").ok();

        write("in.y4m", clip("aaa", "abc"));
        Outcome diff = withTiny("diff -i in.y4m --backend tiny,java -o map.raw", "x[1,0]");
        assertThat(diff.status()).isEqualTo(1);
        assertThat(diff.out()).isEqualTo("""
                tiny: 1 of 6 samples differ; first in frame 1, plane 0, at X=2, Y=0: expected 99, got 97
                java: 0 of 6 samples differ
                """);
        assertThat(folder.resolve("map.raw")).hasBinaryContent(new byte[] {0, 0, (byte) 255});
    }

    private void install(String column) throws IOException {
        Path example = ROOT.resolve("examples/backend/src/main");
        String source = Files.readString(example.resolve("java/example/Tiny.java"));
        assertThat(source).contains(RIGHT);
        write("Tiny.java", source.replace(RIGHT, column));
        Files.createDirectories(folder.resolve("tiny/META-INF/services"));
        String service = "META-INF/services/dev.pixexpr.backend.Backend";
        write("tiny/" + service, Files.readString(example.resolve("resources/" + service)));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, arguments("-proc:none -d ~/tiny ~/Tiny.java")))
                .isZero();
    }

    private Outcome withTiny(String line, String... programs) throws IOException {
        List<String> command = ProcessTest.java();
        int path = command.indexOf("-cp") + 1;
        command.set(path, command.get(path) + File.pathSeparator + "tiny");
        command.addAll(List.of(arguments(line, programs)));
        Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
        byte[] out = process.getInputStream().readAllBytes();
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Outcome(process.onExit().join().exitValue(), out, err);
    }
}
