package dev.pixexpr.llvm;

import static dev.pixexpr.llvm.Programs.LLVM;
import static dev.pixexpr.llvm.Programs.assertEqualsReference;
import static dev.pixexpr.llvm.Programs.assertSameBits;
import static dev.pixexpr.llvm.Programs.noise;
import static dev.pixexpr.llvm.Programs.postfix;
import static dev.pixexpr.llvm.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.backend.Executable;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Program;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that small random programs on small pictures seldom or never take. */
class NativeRunTest {
    @ParameterizedTest
    @ValueSource(strings = {"8", "16", "32", "64"})
    void everyEntryOfAByteTableIsFound(String lanes) {
        for (int last : new int[] {15, 16, 100, 127, 128, 143, 144, 255}) {
            assertEqualsReference(
                    postfix("x " + last + " min sin 99 * 128 +", "GRAY8", 512, 8), Map.of("lanes", lanes));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"GRAY8", "GRAY16", "GRAYS"})
    void pairsOfSamplesAreClampedAtBothEdgesFromAnyColumn(String format) {
        for (String column : List.of(
                "X 1.3 * 9 - floor", "x floor", "x 0 * X - 50 + round", "x 7 bitand X + 4 -", "x trunc 16777215 +")) {
            for (int width : new int[] {2, 3, 70}) {
                String taps = " c! c@ 1 - Y x[] c@ Y x[] 2 * - c@ 1 + Y x[] + c@ 2 + X x[] - c@ 3 + X x[] 2 * +";
                assertEqualsReference(postfix(column + taps + " abs 251 %", format, width, 40), Map.of());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"16", "32", "64"})
    void loadsOfAStencilMayBeMadeFromEachOther(String lanes) {

        assertEqualsReference(
                postfix("x[-3,0] x[-2,0] max x[-1,0] min x max x[1,0] min x[0,1] max x[1,1] min", "GRAYS", 200, 9),
                Map.of("lanes", lanes));
    }

    @Test
    void aTableOfTwoSamplesHasEveryPair() {
        assertEqualsReference(postfix("x 255 / x[1,0] 99 / pow 255 *", "GRAY8", 1024, 512), Map.of());
    }

    @Test
    void everyHalfIsReadAndWrittenExactly() {
        assertEqualsReference(postfix("x 1.001 * x[0,1] 0 * +", "GRAYH", 1024, 256), Map.of());
    }

    @Test
    void floatSamplesSortWithEveryNanOnTop() {
        assertEqualsReference(postfix("x x[1,0] x[0,1] sort3 drop m! drop m@", "GRAYS", 512, 128), Map.of());
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9, 33, 64, 200})
    void windowsReachAnyDistancePastBothEdges(int width) {
        for (int reach : new int[] {3, 31, 70, 1000}) {
            String text =
                    "x[-R,0] x[R,1]:m bitxor x[R,-1] bitxor x[-R,0]:m bitxor x[1,1] bitxor".replace("R", "" + reach);
            assertEqualsReference(postfix(text, "GRAY16", width, 3), Map.of());
        }
    }

    @Test
    void aLargePlaneIsWrittenWhetherOrNotItsRowsAreAligned() {
        Program program = postfix("65535 x -", "GRAY16", 4099, 2000);
        Frame input = noise(program.output());
        Frame packed = Frame.wrap(program.output(), Arena.ofAuto().allocate(4099 * 2000 * 2, 64));
        try (Executable code = LLVM.compile(program, Map.of())) {
            assertSameBits(run(code, run(code, input, packed), Frame.allocate(program.output())), input);
        }
    }

    @Test
    void hugeCodeWithCallsAndGathersRunsFromASmallStack() throws Exception {
        String text = IntStream.range(0, 1500)
                        .mapToObj(i -> "x " + i + " + sin 9 * X + Y x[] ")
                        .collect(Collectors.joining())
                + "bitxor ".repeat(1499);
        Program program = postfix(text, "GRAY8", 40, 2);
        FutureTask<Void> task = new FutureTask<>(() -> assertEqualsReference(program, Map.of("effort", "full")), null);
        new Thread(null, task, "small", 300 << 10).start();
        task.get();
    }

    @Test
    void anInterruptEndsALongLoopAndLeavesTheCodeUsable() throws Exception {
        FrameType type = new FrameType(Format.of("GRAY8"), 64, 64);
        Program program = postfix("0 i! #again i@ 1 + i! i@ x 2e9 * < again# 7", type, Integer.MAX_VALUE);
        try (Executable code = LLVM.compile(program, Map.of())) {
            FutureTask<Frame> task = new FutureTask<>(() -> run(code, noise(type), Frame.allocate(type)));
            Thread thread = Thread.ofPlatform().start(task);
            while (!task.isDone()
                    && Arrays.stream(thread.getStackTrace())
                            .noneMatch(at -> at.getClassName().endsWith("Watchdog"))) {
                Thread.sleep(1);
            }
            thread.interrupt();
            assertThatThrownBy(() -> task.get(1, TimeUnit.MINUTES)).hasCauseInstanceOf(CancellationException.class);
            assertThat(run(code, Frame.allocate(type), Frame.allocate(type))
                            .plane(0)
                            .getBits(63, 63))
                    .isEqualTo(7);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "8"})
    void hugeCodeReadsItsManyConstantsFromATable(String lanes) {
        String text = IntStream.range(0, 700)
                .mapToObj(i -> " " + (i + 0.25) + " + " + (77 * i + 1) + " bitxor")
                .collect(Collectors.joining());
        Program program = postfix("x" + text + " 65535 bitand", "GRAY16", 24, 2);
        Map<String, String> options = Map.of("lanes", lanes, "effort", "low");
        assertThat(new String(LLVM.emit(program, "llvm", options), StandardCharsets.UTF_8))
                .contains("@constants");
        assertEqualsReference(program, options);
    }
}
