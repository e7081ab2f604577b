package dev.pixexpr.ir;

import dev.pixexpr.image.FrameType;
import java.util.List;

/**
 * All that makes one output frame: kernels that run one after another. Its {@code toString} is the text form that
 * {@link #parse} reads.
 *
 * @param inputs the type of each input
 * @param output the type of the output
 * @param kernels a pixel kernel for each plane of the output and for each buffer; frame kernels come last
 */
public record Program(List<FrameType> inputs, FrameType output, List<Kernel> kernels) {
    /**
     * Verifies the program.
     *
     * @throws IllegalArgumentException if it breaks a rule of the IR
     */
    public Program {
        inputs = List.copyOf(inputs);
        kernels = List.copyOf(kernels);
        Verifier.verify(inputs, output, kernels);
    }

    /**
     * Reads the text form.
     *
     * @throws IllegalArgumentException if the text is no valid program; the message gives the line if there is one
     */
    public static Program parse(String text) {
        return Parser.parse(text);
    }

    /** Returns a program with the same inputs and output, and other kernels. */
    public Program withKernels(List<Kernel> others) {
        return new Program(inputs, output, others);
    }

    /** Returns the different ops of one kind in the program, in order of first appearance. */
    public <T extends Op> List<T> ops(Class<T> kind) {
        return kernels.stream()
                .flatMap(kernel -> kernel.ops(kind).stream())
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return Printer.print(this);
    }
}
