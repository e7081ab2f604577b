package dev.pixexpr.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The clock is the test's own: it moves only when the backend compiles or computes. */
class StopwatchTest {
    private final List<Integer> numbers = new ArrayList<>();
    private long millis;

    @Test
    void theRateIsTheMedianOfFiveRoundsAfterAWarmUp() {
        // The first frame, 200 ms of warm-up, and rounds of 100 ms at 10, 40, 5, 20 and 30 frames a second.
        Stopwatch.Timing timing = time(13, 100, 100, 100, 25, 25, 25, 25, 200, 50, 50, 30, 30, 40);
        assertThat(timing).isEqualTo(new Stopwatch.Timing(20, 7 + 13, "timed"));
        assertThat(numbers).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13);
    }

    @Test
    void aSlowFilterComputesSixFrames() {
        assertThat(time(500, 500, 500, 500, 500, 500).framesPerSecond()).isEqualTo(2);
        assertThat(numbers).hasSize(6);
    }

    private Stopwatch.Timing time(int... frameMillis) {
        Backend backend = new Backend() {
            @Override
            public String name() {
                return "timed";
            }

            @Override
            public List<String> describe(Map<String, String> options) {
                return List.of();
            }

            @Override
            public Executable compile(Program program, Map<String, String> options) {
                millis += 7;
                return job -> {
                    millis += frameMillis[numbers.size()];
                    numbers.add((int) job.scalar(new Access.FrameNumber()));
                };
            }
        };
        FilterSpec spec = FilterSpec.postfix("").withInputs(new FrameType(Format.of("GRAY8"), 2, 2));
        return new Stopwatch(Engine.of(backend), Duration.ofMillis(500), () -> TimeUnit.MILLISECONDS.toNanos(millis))
                .time(spec, InputRing.synthetic(spec.inputs()));
    }
}
