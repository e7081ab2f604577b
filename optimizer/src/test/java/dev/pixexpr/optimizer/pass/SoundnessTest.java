package dev.pixexpr.optimizer.pass;

import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Range;
import dev.pixexpr.optimizer.analysis.Ranges;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** The range analysis and the passes are sound on random functions. */
class SoundnessTest {
    private static final int CALLS = 24;

    @Property(tries = 4_000, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyValueLiesInItsRange(@ForAll long seed) {
        RandomFunction source = new RandomFunction(seed);
        Kernel function = source.build();
        Ranges ranges = Ranges.of(function);
        Soundness.assertRangesHold(function, ranges, calls(source));
        Value last = function.body().results().getLast();
        Statistics.label("the last value")
                .collect(ranges.get(last).equals(Range.any(last.type())) ? "unknown" : "bounded")
                .coverage(coverage -> coverage.check("bounded").percentage(share -> share >= 60));
    }

    @Property(tries = 1_500, seed = "2", shrinking = ShrinkingMode.OFF)
    void passesKeepEveryResultAloneAndOneAfterAnother(@ForAll long seed) {
        RandomFunction source = new RandomFunction(seed);
        Kernel function = source.build();
        int[][] calls = calls(source);
        Kernel current = function;
        Set<String> triedAlone = new HashSet<>();
        for (Pass<Kernel> pass : Passes.onKernels(false)) {
            if (triedAlone.add(pass.name())) {
                var _ = Soundness.checked(pass, function, calls);
            }
            current = Soundness.checked(pass, current, calls);
        }
    }

    private static int[][] calls(RandomFunction source) {
        int[][] calls = new int[CALLS][];
        Arrays.setAll(calls, _ -> source.arguments());
        return calls;
    }
}
