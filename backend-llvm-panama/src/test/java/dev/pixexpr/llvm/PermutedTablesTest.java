package dev.pixexpr.llvm;

import static dev.pixexpr.llvm.Programs.LLVM;
import static dev.pixexpr.llvm.Programs.assertSameBits;
import static dev.pixexpr.llvm.Programs.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.backend.Executable;
import dev.pixexpr.image.Frame;
import dev.pixexpr.interpreter.ReferenceBackend;
import dev.pixexpr.ir.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables in registers give every entry, and samples beyond their depth too. */
class PermutedTablesTest {
    private static final int WIDTH = 1_100;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GRAY10 | x sin 500 * 512 +
            GRAY10 | x sin 99 * 128 + 0 255 clip
            GRAY9  | x sin 200 * 256 +
            GRAY8  | x sin 999 * 1000 + round x[1,0] - x[0,1] + 8 /
            GRAY8  | x 1.7 pow cos x[1,0] * x[0,1] +
            GRAY8  | x x[1,0] - 3 / sin 99 * 128 +
            """)
    void everyEntryIsFound(String format, String text) throws IOException {
        Program program = Programs.postfix(text, format, WIDTH, 4);
        assertThat(new String(LLVM.emit(program, "lanes", Map.of("cpu", "x86-64-v4")), UTF_8))
                .contains("permute table");

        Frame input = Frame.allocate(program.inputs().getFirst());
        int values = 1 << input.type().format().sample().bits();
        for (int y = 0; y < 4; y++) {
            int step = 1 + 36 * y;
            input.plane(0)
                    .setRowBits(
                            y,
                            IntStream.range(0, WIDTH)
                                    .map(x -> x * step % values)
                                    .toArray());
        }
        input.plane(0).setBits(70, 2, values);
        input.plane(0).setBits(WIDTH - 1, 3, -1);
        boolean isWide = Files.readString(Path.of("/proc/cpuinfo")).contains("avx512bw");
        try (Executable expected = new ReferenceBackend().compile(program, Map.of());
                Executable actual = LLVM.compile(program, Map.of("cpu", isWide ? "x86-64-v4" : "host"))) {
            assertSameBits(
                    run(actual, input, Frame.allocate(program.output())),
                    run(expected, input, Frame.allocate(program.output())));
        }
    }
}
