package dev.pixexpr.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Source;
import dev.pixexpr.Syntax;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.interpreter.ReferenceBackend;
import dev.pixexpr.ir.Program;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Compiles postfix programs of one input, and runs them on noise. */
final class Programs {
    static final Backend LLVM = new LlvmBackend();

    private Programs() {}

    static Program postfix(String text, String format, int width, int height) {
        return postfix(text, new FrameType(Format.of(format), width, height), null);
    }

    static Program postfix(String text, FrameType type, @Nullable Integer maxSteps) {
        FilterSpec spec =
                FilterSpec.of(Syntax.POSTFIX, List.of(new Source("test", text))).withInputs(type);
        return Translation.of(maxSteps == null ? spec : spec.withMaxSteps(maxSteps))
                .graph()
                .stages()
                .getFirst()
                .program();
    }

    /** Returns random bits, which as floats include NaNs of both signs and subnormals. */
    static Frame noise(FrameType type) {
        Frame frame = Frame.allocate(type);
        Random random = new Random(1);
        for (int y = 0; y < type.height(); y++) {
            frame.plane(0).setRowBits(y, random.ints(type.width()).toArray());
        }
        return frame;
    }

    static Frame run(Executable code, Frame input, Frame output) {
        code.run(new Job((_, _) -> input, output, 0, Map.of(), Workers.SERIAL));
        return output;
    }

    static void assertEqualsReference(Program program, Map<String, String> options) {
        Frame input = noise(program.inputs().getFirst());
        try (Executable expected = new ReferenceBackend().compile(program, options);
                Executable actual = LLVM.compile(program, options)) {
            assertSameBits(
                    run(actual, input, Frame.allocate(program.output())),
                    run(expected, input, Frame.allocate(program.output())));
        }
    }

    static void assertSameBits(Frame actual, Frame expected) {
        for (int y = 0; y < expected.type().height(); y++) {
            assertThat(actual.plane(0).row(y).mismatch(expected.plane(0).row(y)))
                    .as("the first wrong byte of row %d", y)
                    .isEqualTo(-1);
        }
    }
}
