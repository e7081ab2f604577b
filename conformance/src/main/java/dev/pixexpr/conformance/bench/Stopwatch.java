package dev.pixexpr.conformance.bench;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/** Times filters through the public API, by the method of {@code docs/performance.md}. */
public final class Stopwatch {
    private static final int ROUNDS = 5;
    private static final int WARM_UP_ROUNDS = 2;

    private final Engine engine;
    private final long roundNanos;
    private final LongSupplier clock;

    /**
     * What was measured.
     *
     * @param framesPerSecond the median of the rounds
     * @param firstFrameMillis the time to compile the filter and compute one frame
     * @param backend the backend that ran the last round
     */
    public record Timing(double framesPerSecond, double firstFrameMillis, String backend) {}

    Stopwatch(Engine engine, Duration measurement, LongSupplier clock) {
        this.engine = engine;
        this.roundNanos = measurement.toNanos() / ROUNDS;
        this.clock = clock;
    }

    /**
     * Returns a stopwatch whose timed rounds together take about that long. It first compiles and runs one program in
     * each syntax, so that no filter is charged for loading the compiler and the backend.
     */
    public static Stopwatch loaded(Engine engine, Duration measurement) {
        engine.describe();
        Frame frame = TestPicture.draw(new FrameType(Format.of("GRAY12"), 96, 32), 0);
        for (FilterSpec spec : List.of(
                FilterSpec.postfix("x[2,1] x - abs X Y + sqrt +"),
                FilterSpec.infix("n = $x\nwhile (n > 900) {\n n = n / 3\n}\nRESULT = n"))) {
            try (Filter filter = engine.compile(spec.withInputs(frame.type()))) {
                filter.apply(frame);
            }
        }
        return new Stopwatch(engine, measurement, System::nanoTime);
    }

    /** Compiles the filter and computes frames 0, 1, 2 and so on, one after another. */
    public Timing time(FilterSpec spec, InputRing inputs) {
        long start = clock.getAsLong();
        try (Filter filter = engine.compile(spec)) {
            Run run = new Run(filter, inputs);
            long compiled = clock.getAsLong();
            run.frame();
            long first = clock.getAsLong();
            long warmUp = WARM_UP_ROUNDS * roundNanos;
            // A frame that takes longer than the warm-up has been one.
            if (first - compiled < warmUp) {
                run.framesPerSecond(warmUp);
            }
            double[] rates = new double[ROUNDS];
            Arrays.setAll(rates, _ -> run.framesPerSecond(roundNanos));
            Arrays.sort(rates);
            return new Timing(rates[ROUNDS / 2], (first - start) / 1e6, filter.backend());
        }
    }

    private final class Run {
        private final Filter filter;
        private final InputRing inputs;
        private long next;

        Run(Filter filter, InputRing inputs) {
            this.filter = filter;
            this.inputs = inputs;
        }

        void frame() {
            filter.recycle(filter.apply(inputs.request(next++)));
        }

        /** Computes whole frames, at least one, until that much time has passed. */
        double framesPerSecond(long nanos) {
            long first = next;
            long start = clock.getAsLong();
            long elapsed;
            do {
                frame();
                elapsed = clock.getAsLong() - start;
            } while (elapsed < nanos);
            return (double) (next - first) * 1e9 / (double) elapsed;
        }
    }
}
