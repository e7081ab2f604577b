package dev.pixexpr.probe;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.util.Arrays;

/**
 * A user's program, for a child JVM. Twice, it compiles for a picture so large that {@code auto} wants LLVM at once.
 * Then it runs a small job. It prints each warning, each filter's backend, and the small job's samples.
 */
public final class AutoProbe {
    private AutoProbe() {}

    public static void main(String[] args) {
        Engine engine = Engine.auto().withThreads(2).withWarnings(System.out::println);
        Format gray = Format.of("GRAY8");
        for (String program : new String[] {"x 1 +", "x 2 +"}) {
            FilterSpec large = FilterSpec.postfix(program).withInputs(new FrameType(gray, 32_768, 32_768));
            try (Filter filter = engine.compile(large)) {
                System.out.println("large on " + filter.backend());
            }
        }
        Frame input = Frame.wrap(new FrameType(gray, 3, 1), new byte[] {10, 20, 30});
        try (Filter filter =
                engine.compile(FilterSpec.infix("RESULT = $x[1, 0] * 2").withInputs(input.type()))) {
            int[] samples = new int[3];
            filter.apply(input).plane(0).getRowBits(0, samples);
            System.out.println("small on " + filter.backend() + " " + Arrays.toString(samples));
        }
    }
}
