package dev.pixexpr.llvm.isa;

import dev.pixexpr.llvm.text.Code;
import dev.pixexpr.llvm.text.Operand;
import java.util.ArrayList;
import java.util.List;

/** AArch64 with NEON, which every such processor has. */
final class AArch64 implements Isa {
    static final String ARCH = "aarch64";

    private static final int REGISTER = 16;

    /** The entries that one look-up instruction chooses from: those of four registers. */
    private static final int LOOKED_UP = 4 * REGISTER;

    @Override
    public int vectorBytes() {
        return REGISTER;
    }

    @Override
    public int registerBudget() {
        return 40;
    }

    @Override
    public boolean convertsHalves() {
        return true;
    }

    @Override
    public boolean looksUpBytes(int lanes) {
        return lanes >= REGISTER;
    }

    @Override
    public boolean permutesBytes() {
        return false;
    }

    @Override
    public boolean gathersWords(int lanes) {
        return false;
    }

    @Override
    public boolean gathersQuickly(int lanes) {
        return false;
    }

    /** Its cores notice by themselves when whole lines are being written. */
    @Override
    public boolean streams() {
        return false;
    }

    /**
     * LLVM would turn a choice between two floats that were compared into {@code fmaxnm} or {@code fminnm}, which give NaN for a
     * signalling NaN. The fence hides that they are the same floats, and costs no instruction.
     */
    @Override
    public Operand choose(Code code, Operand condition, Operand then, Operand otherwise) {
        return code.select(
                condition,
                then.lane().equals(Operand.FLOAT) ? code.lanewise("arithmetic.fence", then) : then,
                otherwise);
    }

    /** Each {@code tbx} keeps the lanes whose index is outside its part of the table. */
    @Override
    public Operand lookUp(Code code, Operand table, int entries, Operand index) {
        return code.inPieces(index, REGISTER, piece -> {
            Operand found = piece.constant(0);
            for (int first = 0; first < entries; first += LOOKED_UP) {
                List<Operand> arguments = new ArrayList<>(List.of(found));
                for (int at = first; at < first + LOOKED_UP; at += REGISTER) {
                    arguments.add(code.load("i8", REGISTER, code.offset(table, at)));
                }
                arguments.add(code.binary("xor", piece, piece.constant(first)));
                found = code.call("i8", REGISTER, "llvm.aarch64.neon.tbx4.v16i8", arguments.toArray(Operand[]::new));
            }
            return found;
        });
    }

    @Override
    public Operand gatherLongs(Code code, Operand address, Operand index) {
        throw new IllegalArgumentException("NEON has no gather");
    }

    @Override
    public Operand gatherWords(Code code, Operand address, Operand index, int step) {
        throw new IllegalArgumentException("NEON has no gather");
    }

    @Override
    public void fenceStreams(Code code) {
        throw new IllegalArgumentException("no store goes past the caches");
    }

    @Override
    public Operand narrow(Code code, Operand x, int bits, boolean unsignedFit) {
        return code.resize(x, bits, false);
    }

    @Override
    public Operand nearest(Code code, Operand x) {
        return code.cast("fptosi", code.lanewise("roundeven", x), "i32");
    }

    @Override
    public Operand saturated(Code code, Operand x) {
        return code.convert("fptosi.sat", x, "i32");
    }

    @Override
    public Operand any(Code code, Operand mask) {
        Operand largest = code.call(mask.lane(), 0, "llvm.vector.reduce.umax" + mask.suffix(), mask);
        return code.compare("icmp ne", largest, largest.constant(0));
    }
}
