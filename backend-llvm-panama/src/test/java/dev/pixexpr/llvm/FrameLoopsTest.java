package dev.pixexpr.llvm;

import static dev.pixexpr.llvm.Programs.LLVM;
import static dev.pixexpr.llvm.Programs.assertEqualsReference;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Program;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM vectorises the loops of frame mode, and keeps their bits. */
class FrameLoopsTest {
    /** Runs a body for each sample {@code v} at {@code c} and {@code r}, and then stores {@code s} and {@code t}. */
    private static Program scan(String body, String format) {
        String text = """
                s = 0
                t = 999
                a = new(300)
                for (r = 0; r < __HEIGHT__; r += 1) {
                  for (c = 0; c < __WIDTH__; c += 1) {
                    v = dyn($x, c, r, 0)
                    %s
                  }
                }
                store(0, 0, 0, s + a[7])
                store(1, 0, 0, t + a[200])
                """.formatted(body);
        FilterSpec spec =
                FilterSpec.infix(text).withMode(Mode.FRAME).withInputs(new FrameType(Format.of(format), 283, 3));
        return Translation.of(spec).graph().stages().getFirst().program();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "store(c, r, 0, v * 0.7 + 0.1)",
                "store(282 - c, r, 0, exp(v / -100) * 200)",
                "store(c / 2, 1, 0, v)",
                "if (v > 99) { store(c + 1, r, 0, dyn($x, c - 1, r, 0) / v) }",
                "s = max(s, v)\nt = min(t, v)",
                "if (v > 99) { s += 1 }\nt += v / 1000",
                "a[c + 1] = a[c] / 2 + v / 3",
                "a[c] = max(a[c], v)"
            })
    void aLoopGivesTheReferencesBits(String body) {
        for (String format : List.of("GRAY8", "GRAY16", "GRAYS")) {
            assertEqualsReference(scan(body, format), Map.of());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            store(c, r, 0, v * 0.7) | x86-64-v3 | vmulps
            s = max(s, v)           | x86-64-v3 | vpmax
            store(c, r, 0, v * 0.7) | aarch64   | fmul\\s+v\\d+\\.4s
            """)
    void anIndependentRoundSharesAVector(String body, String cpu, String instruction) {
        assertThat(new String(LLVM.emit(scan(body, "GRAY8"), "asm", Map.of("cpu", cpu)), StandardCharsets.UTF_8))
                .containsPattern(instruction);
    }
}
