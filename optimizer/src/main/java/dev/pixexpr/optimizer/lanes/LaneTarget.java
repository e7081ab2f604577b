package dev.pixexpr.optimizer.lanes;

import dev.pixexpr.ir.Derived;

/** What a backend wants of its lane code. */
public interface LaneTarget {
    /** The bytes of a cache line. */
    int CACHE_LINE = 64;

    /** Returns how many pixels a vector has: from 1, which gives scalar code, up to the width. */
    int lanes(KernelProfile profile);

    /** Returns the target for a program whose optimised kernels have that many values together, with ten for a branch or a loop. */
    default LaneTarget forValues(long count) {
        return this;
    }

    /** Returns whether vectors may have 8 and 16-bit lanes. */
    boolean hasNarrowLanes();

    /**
     * Returns the price up to which the maths functions of a kernel are expanded in place. Above it, {@link Derived}
     * ops stay in the code, and {@link LaneKernel#function} gives what they call.
     */
    long inlineLimit();

    /** Returns whether the backend has an instruction for an op, which then always stays in the code. */
    default boolean hasInstruction(Derived op) {
        return false;
    }

    /** Returns whether the backend has {@link LaneOp.GatherPair}. */
    default boolean gathersPairs() {
        return false;
    }

    /** Returns whether a register is as long as a cache line. The backend then has {@link LaneOp.Shuffle}. */
    default boolean loadsWholeLines() {
        return false;
    }

    /** Returns whether looking up bytes in a table of 256 costs about as little as arithmetic. */
    default boolean permutesBytes() {
        return false;
    }

    /** Returns whether the backend has {@link LaneOp.LookUp} for vectors of that length. */
    default boolean looksUpBytes(int lanes) {
        return false;
    }

    /** Returns up to how many bytes of a table {@link LaneOp.Permute} beats a gather, for vectors of that length. */
    default int permutedBytes(int lanes) {
        return 0;
    }

    /** Returns whether the backend has {@link LaneOp.GatherWords} for vectors of that length. */
    default boolean gathersWords(int lanes) {
        return false;
    }

    /** Returns whether {@link LaneOp.GatherWords} beats single loads everywhere, not only in tables of words. */
    default boolean gathersQuickly(int lanes) {
        return false;
    }

    /** Returns whether the backend has {@link LaneOp.Prefetch} and {@link LaneOp.PrefetchBelow}. */
    default boolean prefetches() {
        return false;
    }

    /** Returns whether the backend has {@link LaneOp.Stream}. */
    default boolean streams() {
        return false;
    }

    /**
     * Returns whether the shared cache is hardly nearer than memory. A core then waits for each line, so it should ask for those of many
     * pages at once, and gains little from leaving its results in that cache.
     */
    default boolean hasDistantCache() {
        return false;
    }

    /** Returns whether a division takes much longer than a few fused multiply-adds. */
    default boolean dividesSlowly() {
        return false;
    }
}
