package dev.pixexpr.llvm;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads and writes memory at a different index in each lane. */
final class LaneMemory {
    /** The entries that one byte shuffle chooses from. */
    private static final int SHUFFLED = 16;

    /** The bytes of one of the two registers that AVX-512's permutation chooses from. */
    private static final int PERMUTED = 64;

    private final Code code;
    private final int lanes;

    /** The offset of room for three vectors of {@code i32}. */
    private final long scratch;

    LaneMemory(Code code, Entry entry) {
        this.code = code;
        lanes = entry.kernel.lanes();
        scratch = entry.reserve(3L * lanes * Integer.BYTES);
    }

    Operand gather(String element, Operand address, Operand index) {
        Machine machine = code.module.machine();
        boolean words = element.equals("i32") || element.equals(Operand.FLOAT);
        if (words && machine.has("avx2") && lanes >= 8) {
            Operand gathered = code.inPieces(
                    code.resize(index, 32, false),
                    8,
                    piece -> code.call(
                            "i32",
                            8,
                            "llvm.x86.avx2.gather.d.d.256",
                            piece.constant(0),
                            address,
                            piece,
                            piece.constant(-1),
                            new Operand("i8", 0, "4")));
            return code.cast("bitcast", gathered, element);
        }
        return oneByOne(element, element, address, index);
    }

    /** Returns the sample at each index and the one after it, which one load fetches together. */
    List<Operand> gatherPair(int sampleBits, Operand address, Operand index) {
        Operand pairs = oneByOne(Operand.integer(2 * sampleBits), Operand.integer(sampleBits), address, index);
        if (sampleBits < Integer.SIZE) {
            Operand wide = code.resize(pairs, Integer.SIZE, false);
            return List.of(
                    code.binary("and", wide, wide.constant((1 << sampleBits) - 1)),
                    code.binary("lshr", wide, wide.constant(sampleBits)));
        }
        return List.of(code.halves(pairs, 0), code.halves(pairs, 1));
    }

    /** Loads an element for each lane, at an index that counts in steps of another type. */
    Operand oneByOne(String element, String step, Operand address, Operand index) {
        // Indices come back from memory more cheaply than out of a register, and volatile keeps LLVM from undoing that.
        Operand indices = code.offset(KernelWriter.BLOCK, scratch);
        code.add("store volatile " + index + ", " + indices + ", align 1");
        if (!code.module.isOptimised()) {
            Operand samples = code.offset(indices, (long) lanes * Integer.BYTES);
            code.call(Support.gather(code.module, element, step, index.lane(), lanes), address, indices, samples);
            return code.load(element, lanes, samples);
        }
        Operand result = new Operand(element, lanes, "poison");
        for (int lane = 0; lane < lanes; lane++) {
            Operand at = code.define(
                    index.lane(),
                    0,
                    "load volatile " + index.lane() + ", " + code.offset(indices, (long) lane * index.bits() / 8));
            result = code.insert(result, code.load(element, 0, code.offset(address, step, at)), lane);
        }
        return result;
    }

    /** Writes the low bits of each lane that the mask has, in order. */
    void scatter(String element, Operand address, Operand index, Operand bits, Operand mask) {
        List<Operand> vectors = List.of(index, bits, code.resize(mask, 32, true));
        for (int i = 0; i < vectors.size(); i++) {
            code.store(vectors.get(i), code.offset(KernelWriter.BLOCK, scratch + (long) i * lanes * Integer.BYTES));
        }
        code.call(Support.scatter(code.module, element, lanes), address, code.offset(KernelWriter.BLOCK, scratch));
    }

    boolean shufflesBytes() {
        return code.module.machine().has("ssse3") && lanes >= SHUFFLED;
    }

    /** Looks bytes up in a table of at most 256, which may be read past its end. */
    Operand lookUp(Operand table, int entries, Operand index) {
        if (code.module.machine().permutesBytes()) {
            Operand found = permute(
                    table,
                    entries,
                    code.shuffle(
                            index,
                            index,
                            IntStream.range(0, PERMUTED)
                                    .mapToObj(lane -> lane % lanes)
                                    .toList()));
            return code.shuffle(found, found, Code.count(0, lanes));
        }
        int piece = code.module.machine().has("avx2") && lanes >= 32 ? 32 : SHUFFLED;
        return code.inPieces(index, piece, part -> lookUp(table, entries, part, 0, 128));
    }

    private Operand permute(Operand table, int entries, Operand index) {
        IntFunction<Operand> half = first -> code.call(
                "i8",
                PERMUTED,
                "llvm.x86.avx512.vpermi2var.qi.512",
                code.load("i8", PERMUTED, code.offset(table, first)),
                index,
                code.load("i8", PERMUTED, code.offset(table, first + PERMUTED)));
        return entries <= 2 * PERMUTED
                ? half.apply(0)
                : code.select(
                        code.compare("icmp slt", index, index.constant(0)), half.apply(2 * PERMUTED), half.apply(0));
    }

    /**
     * Looks in the entries from {@code first} on, and in those 128 further. A shuffle gives 0 where the index has its top
     * bit set, which picks between those two; the next three bits pick by halving.
     */
    private Operand lookUp(Operand table, int entries, Operand index, int first, int count) {
        if (count == SHUFFLED) {
            Operand low = shuffle(table, first, index);
            return first + 128 >= entries
                    ? low
                    : code.binary(
                            "or", low, shuffle(table, first + 128, code.binary("xor", index, index.constant(128))));
        }
        int half = count / 2;
        Operand low = lookUp(table, entries, index, first, half);
        if (first + half >= entries) {
            return low;
        }
        Operand high = lookUp(table, entries, index, first + half, half);
        Operand raised = code.binary("shl", index, index.constant(Integer.numberOfLeadingZeros(half) - 24));
        return code.select(code.compare("icmp slt", raised, raised.constant(0)), high, low);
    }

    private Operand shuffle(Operand table, int first, Operand index) {
        Operand entries = code.load("i8", SHUFFLED, code.offset(table, first));
        if (index.lanes() == SHUFFLED) {
            return code.call("i8", SHUFFLED, "llvm.x86.ssse3.pshuf.b.128", entries, index);
        }
        return code.call("i8", 32, "llvm.x86.avx2.pshuf.b", code.shuffle(entries, entries, Code.count(0, 32)), index);
    }
}
