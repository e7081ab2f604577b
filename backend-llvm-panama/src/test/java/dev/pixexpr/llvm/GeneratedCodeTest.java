package dev.pixexpr.llvm;

import static dev.pixexpr.llvm.Programs.LLVM;
import static dev.pixexpr.llvm.Programs.postfix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.ir.Program;
import dev.pixexpr.llvm.emit.Entry;
import dev.pixexpr.llvm.emit.Machine;
import dev.pixexpr.llvm.emit.ModuleWriter;
import dev.pixexpr.optimizer.platform.Platform;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedCodeTest {
    private static String assembly(Program program, String cpu) {
        return new String(LLVM.emit(program, "asm", Map.of("cpu", cpu)), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"x86-64-v2, paddw.*%xmm", "x86-64-v3, vpaddw.*%ymm", "x86-64-v4, vpaddw.*%zmm", "aarch64, add.*\\.8h"})
    void aBlurOfBytesFillsTheWidestRegistersWithShortLanes(String cpu, String instruction) {
        String code = assembly(postfix("x[-1,0] x[1,0] + x[0,-1] + x[0,1] + 4 /", "GRAY8", 1920, 1080), cpu);
        assertThat(code).containsPattern(instruction).doesNotContain("cvt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86-64-v2", "x86-64-v3", "x86-64-v4", "aarch64"})
    void everyKindOfOpCompilesForEveryTarget(String cpu) {
        String text = """
                a{}^9 x 3 % abs 0 max 8 min floor i! x sin i@ a{}! 0 n! #again n@ 1 + n! n@ x[2,1]:m < n@ 9 < and again#
                x n@ X + Y @[] x X x[] i@ a{}@ x fma x[-1,0] 0.4 pow +""";
        for (String format : List.of("GRAY8", "GRAY16", "GRAYH", "GRAYS")) {
            assertThat(assembly(postfix(text, format, 4096, 2160), cpu)).contains("pixexpr_kernel");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86-64-v2", "x86-64-v3", "x86-64-v4"})
    void aFrameIsNoLargerThanTheStackThatItsCallerProvides(String cpu) {
        Map<String, String> options = Map.of("cpu", cpu, "lanes", "64");
        String window = IntStream.range(0, 36)
                .mapToObj(i -> "x[" + i % 6 + "," + i / 6 + "] ")
                .collect(Collectors.joining());
        for (String format : List.of("GRAY8", "GRAYS")) {
            Program program = postfix(window + "sort36 drop17 m! drop17 m@ - x sin *", format, 640, 64);
            String code = new String(LLVM.emit(program, "asm", options), StandardCharsets.UTF_8);
            long frame = Pattern.compile("subq\\s+\\$(\\d+), %(rsp|r11)")
                    .matcher(code)
                    .results()
                    .mapToLong(match -> Long.parseLong(match.group(1)))
                    .sum();
            Machine machine = Options.of(options).machine();
            Entry entry = new ModuleWriter(
                            machine, Options.of(options).lower(program).kernels())
                    .entries()
                    .getLast();
            assertThat(frame).isBetween(1L, entry.stackBytes());
        }
    }

    @Test
    void floatsAreNeverFusedOrApproximated() {
        assertThat(assembly(postfix("x x * 3 + 7 / sqrt", "GRAYS", 64, 4), "x86-64-v3"))
                .contains("vmulps", "vaddps", "vdivps", "vsqrtps")
                .doesNotContain("fmadd", "rcp", "rsqrt");
    }

    @Test
    void noTextOfTheUsersReachesLlvm() {
        byte[] code = LLVM.emit(postfix("x.Secret x + hidden! hidden@", "GRAYS", 64, 4), "llvm", Map.of());
        assertThat(new String(code, StandardCharsets.UTF_8)).contains("fadd").doesNotContain("Secret", "hidden");
    }

    @Test
    void codeForAnotherProcessorIsNotRun() {
        Program program = postfix("x", "GRAY8", 8, 8);
        String foreign = Platform.arch().equals("x86_64") ? "aarch64" : "x86-64-v2";
        assertThatThrownBy(() -> LLVM.compile(program, Map.of("cpu", foreign)))
                .hasMessageContaining("cannot run code for");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x 1 +              | GRAY16 | 4096 | x86-64-v4 | stream out.0
            x 1 +              | GRAY16 | 1024 | x86-64-v4 | prefetch in0.0 ahead 6144
            x 1 +              | GRAY16 | 1024 | x86-64-v4 | prefetch out.0 write 6144
            x 1 +              | GRAY16 | 1024 | sapphirerapids | stream out.0
            x[-1,0] x[1,0] max | GRAY16 | 1024 | sapphirerapids | prefetch in0.0 pages 128
            width X - Y x[]    | GRAY16 | 1024 | aarch64   | prefetch in0.0 mirrored 0
            x sin 99 * 128 +   | GRAY10 | 64   | x86-64-v4 | permute table0 i32_vector 1024
            x sin 99 * 128 +   | GRAY8  | 64   | aarch64   | look_up table0
            x 1.7 pow cos x[1,0] * x[0,1] * | GRAY8 | 64 | x86-64-v3 | gather_words table0
            """)
    void lanePassesChooseHowMemoryIsReached(String text, String format, int side, String cpu, String op) {
        Program program = postfix(text, format, side, side);
        assertThat(new String(LLVM.emit(program, "lanes", Map.of("cpu", cpu)), StandardCharsets.UTF_8))
                .contains(op);
        assertThat(LLVM.emit(program, "asm", Map.of("cpu", cpu))).isNotEmpty();
    }

    /** These instructions mistake a signalling NaN, and the sign of zero. */
    @ParameterizedTest
    @CsvSource({"x sqrt, 1", "x sqrt, 64", "x 0 1 clip, 64", "x 2 < x 2 ?, 1", "x 2 > 2 x ?, 1", "x 2 > x 2 ?, 64"})
    void aChoiceOfFloatsOnAArch64IsNoMinimumOrMaximum(String text, int width) {
        byte[] code = LLVM.emit(postfix(text, "GRAYS", width, 4), "asm", Map.of("cpu", "aarch64"));
        assertThat(new String(code, StandardCharsets.UTF_8)).contains("fcm").doesNotContain("fmax", "fmin");
    }

    @Test
    void aSmallPlaneIsNeitherPrefetchedNorStreamed() {
        byte[] code = LLVM.emit(postfix("x 1 +", "GRAY16", 512, 512), "lanes", Map.of("cpu", "x86-64-v4"));
        assertThat(new String(code, StandardCharsets.UTF_8)).contains("put").doesNotContain("prefetch", "stream");
    }
}
