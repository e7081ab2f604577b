package dev.pixexpr.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest instruction for each op and operands. A map would add two objects to each of a million instructions. */
final class Numbering {
    private static final int MIX = 0x9E3779B1;

    private @Nullable Inst[] insts = new Inst[64];
    private int[] hashes = new int[insts.length];
    private int count;

    static int hash(Op op, List<Value> operands) {
        int hash = op.hashCode() * MIX;
        for (int i = 0; i < operands.size(); i++) {
            hash = (Integer.rotateLeft(hash, 15) + operands.get(i).id()) * MIX;
        }
        return hash ^ hash >>> 16;
    }

    /** Returns where such an instruction is or would be. That holds until the next is set. */
    int place(int hash, Op op, List<Value> operands) {
        int place = hash & (insts.length - 1);
        while (insts[place] != null && !(hashes[place] == hash && is(insts[place], op, operands))) {
            place = (place + 1) & (insts.length - 1);
        }
        return place;
    }

    @Nullable
    Inst get(int place) {
        return insts[place];
    }

    void set(int place, int hash, Inst inst) {
        count += insts[place] == null ? 1 : 0;
        insts[place] = inst;
        hashes[place] = hash;
        if (2 * count > insts.length) {
            grow();
        }
    }

    private static boolean is(@Nullable Inst inst, Op op, List<Value> operands) {
        return inst != null && inst.op().equals(op) && inst.operands().equals(operands);
    }

    private void grow() {
        @Nullable Inst[] oldInsts = insts;
        int[] oldHashes = hashes;
        insts = new Inst[4 * oldInsts.length];
        hashes = new int[insts.length];
        for (int old = 0; old < oldInsts.length; old++) {
            if (oldInsts[old] != null) {
                int place = oldHashes[old] & (insts.length - 1);
                while (insts[place] != null) {
                    place = (place + 1) & (insts.length - 1);
                }
                insts[place] = oldInsts[old];
                hashes[place] = oldHashes[old];
            }
        }
    }
}
