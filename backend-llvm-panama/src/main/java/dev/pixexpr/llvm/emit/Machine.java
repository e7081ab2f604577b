package dev.pixexpr.llvm.emit;

import dev.pixexpr.ir.Derived;
import dev.pixexpr.llvm.isa.Isa;
import dev.pixexpr.optimizer.lanes.KernelProfile;
import dev.pixexpr.optimizer.lanes.LaneTarget;

/**
 * What lane code suits an instruction set.
 *
 * @param fixedLanes the lanes that the user asks for, or 0
 * @param hasty whether even small programs are compiled as huge ones are: quickly, and with calls for maths
 */
public record Machine(Isa isa, int fixedLanes, boolean hasty) implements LaneTarget {
    private static final int MAX_LANES = 64;

    /** A program with more values gets scalar code, which LLVM generates three times as fast. */
    private static final long MAX_VECTOR_VALUES = 80_000;

    /** Below this price, memory sets the pace. */
    private static final int LIGHT_KERNEL = 20;

    /** A kernel's price times the registers of a value, which is what compile time grows with. */
    private static final int CODE_BUDGET = 4_000;

    /** Several registers a value give the CPU independent chains to overlap, as long as few of them spill. */
    @Override
    public int lanes(KernelProfile profile) {
        int perRegister = isa.vectorBytes() / profile.laneBytes();
        int most = profile.rows() > 1 ? Math.max(perRegister, MAX_LANES / 2) : MAX_LANES;
        int lanes = fixedLanes > 0 ? fixedLanes : Math.min(most, registers(profile) * perRegister);
        return Math.min(lanes, Integer.highestOneBit(profile.width()));
    }

    /** The chains of a maths function are so long that even spilled values pay. */
    private int registers(KernelProfile profile) {
        if (profile.height() == 1 || profile.arrayElements() > 0) {
            return 1;
        }
        int most = profile.cost() < LIGHT_KERNEL ? 2 : profile.hasMaths() ? 8 : 4;
        int room = (profile.hasMaths() ? 2 : 1) * isa.registerBudget() / Math.max(1, profile.liveVectors());
        return Integer.highestOneBit(Math.clamp(Math.min(room, CODE_BUDGET / Math.max(1, profile.cost())), 1, most));
    }

    @Override
    public LaneTarget forValues(long count) {
        return count > MAX_VECTOR_VALUES && fixedLanes == 0 ? new Machine(isa, 1, hasty) : this;
    }

    @Override
    public boolean hasNarrowLanes() {
        return true;
    }

    @Override
    public long inlineLimit() {
        return hasty ? 0 : ModuleWriter.OPTIMISED_LIMIT / 2;
    }

    @Override
    public boolean hasInstruction(Derived op) {
        return (op == Derived.FROM_HALF || op == Derived.TO_HALF) && isa.convertsHalves();
    }

    @Override
    public boolean gathersPairs() {
        return true;
    }

    @Override
    public boolean loadsWholeLines() {
        return isa.vectorBytes() == 64;
    }

    @Override
    public boolean permutesBytes() {
        return isa.permutesBytes();
    }

    @Override
    public boolean looksUpBytes(int lanes) {
        return isa.looksUpBytes(lanes);
    }

    @Override
    public int permutedBytes(int lanes) {
        return isa.permutedBytes(lanes);
    }

    @Override
    public boolean gathersWords(int lanes) {
        return isa.gathersWords(lanes);
    }

    @Override
    public boolean gathersQuickly(int lanes) {
        return isa.gathersQuickly(lanes);
    }

    @Override
    public boolean prefetches() {
        return true;
    }

    @Override
    public boolean streams() {
        return isa.streams();
    }

    @Override
    public boolean hasDistantCache() {
        return isa.hasDistantCache();
    }

    @Override
    public boolean dividesSlowly() {
        return isa.dividesSlowly();
    }
}
