package dev.pixexpr.optimizer.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Evaluator;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Program;
import dev.pixexpr.optimizer.analysis.Range;
import dev.pixexpr.optimizer.analysis.Ranges;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaturateTest {
    private static final int[] SAMPLES = {0, 1, 255, 256, 20_000, 32_767, 32_768, 45_535, 65_280, 65_534, 65_535};

    /** Each sum is clamped in several ways, which must all stay in 16 bits and give the same for samples near any limit. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s = iadd %x, 1024",
                "%s = iadd %x, -256",
                "%s = isub 70000, %x",
                "%s = isub %x, %y",
                "%s = isub %x, 300",
                "%s = iadd %x, %y",
                "%d = isub %x, %y; %s = iadd %d, 32768",
                "%d = isub %x, %y; %s = iadd %d, 20000",
                "%d = isub %x, %y; %s = iadd %d, -300",
                "%d = isub %x, %y; %s = iadd %z, %d",
                "%l = iadd %y, -256; %h = iadd %z, 256; %m = imax %x, %l; %s = imin %m, %h",
                "%c = ilt %y, %x; %u = iadd %y, 9; %v = isub %z, %y; %s = select %c, %u, %v"
            })
    void aClampedSumNeverNeedsMoreThanSixteenBits(String sum) {
        for (String clamp : List.of("0 65535", "0 1023", "4096 60160")) {
            Kernel before = kernel(sum, clamp.split(" ", -1));
            Kernel after = Passes.clean(Saturate.run(before));
            Ranges ranges = Ranges.of(after);
            after.body()
                    .walk(inst -> inst.results().stream()
                            .map(ranges::get)
                            .forEach(range -> assertThat(isNarrow(range))
                                    .as("%s in %s", inst, after)
                                    .isTrue()));
            assertThat(results(after)).as("%s", after).isEqualTo(results(before));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d = iadd %x, %y; %s = iadd %d, %z", "%s = imul %x, %y"})
    void keepsWhatNeedsMore(String sum) {
        Kernel kernel = kernel(sum, "0", "65535");
        assertThat(Saturate.run(kernel)).isSameAs(kernel);
    }

    private static boolean isNarrow(Range range) {
        return range.isWithin(0, 0xFFFF) || range.isWithin(Short.MIN_VALUE, Short.MAX_VALUE);
    }

    private static Kernel kernel(String sum, String... bounds) {
        return Program.parse("""
                pixexpr-ir 1
                input GRAY16 3x1
                output GRAY16 3x1
                kernel out.0 {
                %x = read in0.0 clamp 0, 0
                %y = read in0.0 clamp 1, 0
                %z = read in0.0 clamp 2, 0
                """ + sum.replace(';', '\n') + "\n%raised = imax %s, " + bounds[0]
                        + "\n%held = imin %raised, " + bounds[1] + "\nstore %held\n}")
                .kernels()
                .getFirst();
    }

    private static List<Integer> results(Kernel kernel) {
        Evaluator evaluator = new Evaluator(kernel);
        List<Integer> stored = new ArrayList<>();
        int count = SAMPLES.length;
        for (int index = 0; index < count * count * count; index++) {
            int[] row = {SAMPLES[index % count], SAMPLES[index / count % count], SAMPLES[index / count / count]};
            var _ = evaluator.run((op, operand, _, _) -> {
                if (op instanceof Access.Read) {
                    return row[operand];
                }
                stored.add(operand);
                return 0;
            });
        }
        return stored;
    }
}
