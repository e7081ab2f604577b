package dev.pixexpr.backend;

import dev.pixexpr.ir.PlaneRef;
import java.util.List;
import java.util.Map;

/**
 * All that a job does on one thread, as a list of native calls. A host can play it for any frame without entering Java: it takes
 * scratch memory, sets the words in that, and makes the calls in the default floating-point environment. If a call returns anything
 * but 0, the job must be {@linkplain Executable#run run} to learn why. It cannot be cancelled.
 *
 * <p>It holds addresses, which stay valid while its executable is open and reachable. No plane may span more than 2 GiB.
 *
 * @param words by their offsets in the scratch
 */
public record Tape(long scratchBytes, Map<Long, Word> words, List<Call> calls) {
    /** The alignment of the scratch. */
    public static final int ALIGNMENT = 64;

    /** The most stack that a call needs. */
    public static final long STACK_BYTES = 256 << 10;

    /** Eight bytes that the calls read. */
    public sealed interface Word {}

    /** The same in every job. */
    public record Constant(long bits) implements Word {}

    /** The address of a place in the scratch. */
    public record InScratch(long offset) implements Word {}

    /** The address of a plane of an input or an output. */
    public record Samples(PlaneRef plane) implements Word {}

    /** The bytes from one row of such a plane to the next. */
    public record Stride(PlaneRef plane) implements Word {}

    /** The frame's number, as a float in the first four bytes. */
    public record FrameNumber() implements Word {}

    /** A call of {@code int32_t function(void *block, int32_t firstRow, int32_t endRow)}, whose block is at that offset in the scratch. */
    public record Call(long function, long block, int firstRow, int endRow) {}
}
