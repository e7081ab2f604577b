package dev.pixexpr.llvm.isa;

import dev.pixexpr.llvm.text.Code;
import dev.pixexpr.llvm.text.Operand;

/**
 * What differs between instruction sets: facts, by which lane passes choose their ops, and the spelling of those ops
 * for which plain LLVM IR gives poor code.
 */
public sealed interface Isa permits X86, AArch64 {
    /** Returns the size of a vector register. */
    int vectorBytes();

    /** Returns how many registers' worth of values may be live before spills cost more than further lanes gain. */
    int registerBudget();

    /** Returns whether halves convert to and from floats in one instruction. */
    boolean convertsHalves();

    /** Returns whether {@link #lookUp} takes vectors of that many lanes. */
    boolean looksUpBytes(int lanes);

    /** Returns whether {@link #lookUp} costs about as little as arithmetic. */
    boolean permutesBytes();

    /** Returns up to how many bytes of a table {@link #permute} beats a gather, for vectors of that many lanes. */
    default int permutedBytes(int lanes) {
        return 0;
    }

    /** Returns whether {@link #gatherWords} has an instruction for vectors of that many lanes. */
    boolean gathersWords(int lanes);

    /** Returns whether {@link #gatherWords} and {@link #gatherLongs} beat single loads, for vectors of that many lanes. */
    boolean gathersQuickly(int lanes);

    /** Returns whether a division takes much longer than a few fused multiply-adds. */
    default boolean dividesSlowly() {
        return false;
    }

    /** Returns whether stores past the caches pay, and {@link #fenceStreams} can order them. */
    boolean streams();

    /** Returns whether the cache that the cores share is hardly nearer than memory. */
    default boolean hasDistantCache() {
        return false;
    }

    /** Gives one of two values, with its very bits. */
    default Operand choose(Code code, Operand condition, Operand then, Operand otherwise) {
        return code.select(condition, then, otherwise);
    }

    /** Looks bytes up in a table of at most 256, which may be read past its end. */
    Operand lookUp(Code code, Operand table, int entries, Operand index);

    /**
     * Looks up entries that are as wide as the indices, which have 16 or 32 bits. The table may be read past its end, and an index
     * past that gives any entry.
     */
    default Operand permute(Code code, Operand table, int entries, Operand index) {
        throw new UnsupportedOperationException("no table is small enough");
    }

    /** Loads the {@code i32} at each index, which counts in steps of that many bytes. */
    Operand gatherWords(Code code, Operand address, Operand index, int step);

    /** Loads the {@code i64} at each index, which counts in steps of four bytes. */
    Operand gatherLongs(Code code, Operand address, Operand index);

    /** Makes stores that went past the caches visible to other threads. */
    void fenceStreams(Code code);

    /** Cuts integers to fewer bits. If they are {@code unsignedFit}, all are in the range of the result. */
    Operand narrow(Code code, Operand x, int bits, boolean unsignedFit);

    /** Rounds floats that fit an {@code i32} to the nearest, ties to even. */
    Operand nearest(Code code, Operand x);

    /** Rounds floats toward zero, with saturation and 0 for NaN. */
    Operand saturated(Code code, Operand x);

    /** Returns whether a lane of a mask is true. The mask fits one register. */
    Operand any(Code code, Operand mask);
}
