package dev.pixexpr.optimizer.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Program;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class EffortTest {
    private static final int COMPILED = 12_345;
    private static final String ENDLESS = "loop {\n yield true\n} do {\n}\n";

    private final AtomicInteger compilations = new AtomicInteger();

    /** The program stores the column plus the count, one addition at a time. */
    private Executable prepare(int count, String more) {
        String additions = IntStream.range(0, count)
                .mapToObj(i -> "%" + (i + 1) + " = iadd %" + i + ", 1\n")
                .collect(Collectors.joining());
        Program program = Program.parse("pixexpr-ir 1\ninput GRAY16 700x1\noutput GRAY16 700x1\nkernel out.0 {\n"
                + "%0 = column\n" + additions + more + "store %" + count + "\n}\n");
        return Effort.spend(program, Map.of(), () -> {
            compilations.incrementAndGet();
            return job -> job.plane(program.outputPlanes().getFirst()).setBits(699, 0, COMPILED);
        });
    }

    private static int lastSample(Executable code, BooleanSupplier cancelled) {
        Frame frame = Frame.allocate(new FrameType(Format.of("GRAY16"), 700, 1));
        code.run(new Job((_, _) -> frame, List.of(frame), 0, Map.of(), Workers.SERIAL, cancelled));
        return frame.plane(0).getBits(699, 0);
    }

    @Test
    void anOrdinaryProgramIsCompiledAtOnce() {
        Executable code = prepare(5_000, "");
        assertThat(compilations).hasValue(1);
        assertThat(lastSample(code, () -> false)).isEqualTo(COMPILED);
    }

    @Test
    void aLargeOneIsNotWaitedFor() {
        try (Executable code = prepare(30_000, "")) {
            assertThat(compilations).hasValue(0);
            // A machine that stalls for a second has compiled it.
            assertThat(lastSample(code, () -> false)).isIn(30_699, COMPILED);
        }
    }

    @Test
    void aLongJobMovesToTheCodeWhenThatArrives() {
        try (Executable code = prepare(30_000, ENDLESS)) {
            assertThat(lastSample(code, () -> false)).isEqualTo(COMPILED);
            assertThat(lastSample(code, () -> false)).isEqualTo(COMPILED);
            assertThat(compilations).hasValue(1);
        }
    }

    @Test
    void anInterpretedLoopCanBeCancelled() {
        AtomicInteger polls = new AtomicInteger();
        try (Executable code = prepare(30_000, ENDLESS)) {
            assertThatThrownBy(() -> lastSample(code, () -> polls.incrementAndGet() > 31_000))
                    .isInstanceOf(CancellationException.class);
        }
    }
}
