package dev.pixexpr.llvm.isa;

import dev.pixexpr.llvm.text.Code;
import dev.pixexpr.llvm.text.Operand;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** x86-64, from SSE2 to AVX-512. */
final class X86 implements Isa {
    static final String ARCH = "x86_64";

    /** The entries that one byte shuffle chooses from. */
    private static final int SHUFFLED = 16;

    /** The bytes of one of the two registers that AVX-512's permutation chooses from. */
    private static final int PERMUTED = 64;

    private static final int GATHERED = 8;

    private final Cpu cpu;
    private final int vectorBytes;

    X86(Cpu cpu) {
        this.cpu = cpu;
        vectorBytes = cpu.has("avx512bw") ? 64 : cpu.has("avx2") ? 32 : 16;
    }

    @Override
    public int vectorBytes() {
        return vectorBytes;
    }

    @Override
    public int registerBudget() {
        return vectorBytes == 64 ? 40 : 32;
    }

    @Override
    public boolean convertsHalves() {
        return cpu.has("f16c");
    }

    @Override
    public boolean looksUpBytes(int lanes) {
        return lanes >= SHUFFLED && cpu.has("ssse3");
    }

    @Override
    public boolean permutesBytes() {
        return cpu.has("avx512vbmi");
    }

    /** Sixteen permutations and their blends take less time than the single loads of 32 lanes. */
    @Override
    public int permutedBytes(int lanes) {
        return vectorBytes == 64 && lanes >= 32 && !isRecentXeon() ? 16 * 2 * PERMUTED : 0;
    }

    @Override
    public boolean gathersWords(int lanes) {
        return lanes >= GATHERED && vectorBytes >= 32;
    }

    /** Gathers are microcoded on AMD's cores, and on Intel's from Skylake to Rocket Lake since the fix for Downfall. */
    @Override
    public boolean gathersQuickly(int lanes) {
        return lanes >= 2 * GATHERED && isRecentXeon();
    }

    @Override
    public boolean hasDistantCache() {
        return isRecentXeon();
    }

    /** Only the Xeons since Sapphire Rapids have both of these. */
    private boolean isRecentXeon() {
        return vectorBytes == 64 && cpu.has("serialize");
    }

    /** The divider keeps up with narrower vectors, and on AMD's Zen with any. */
    @Override
    public boolean dividesSlowly() {
        return vectorBytes == 64 && !cpu.name().startsWith("znver");
    }

    @Override
    public boolean streams() {
        return true;
    }

    @Override
    public Operand gatherLongs(Code code, Operand address, Operand index) {
        return gather512(code, "dpq", "i64", GATHERED, address, index, Integer.BYTES);
    }

    private static Operand gather512(
            Code code, String kind, String element, int lanes, Operand address, Operand index, int step) {
        return code.inPieces(
                code.resize(index, 32, false),
                lanes,
                piece -> code.call(
                        element,
                        lanes,
                        "llvm.x86.avx512.mask.gather." + kind + ".512",
                        new Operand(element, lanes, "zeroinitializer"),
                        address,
                        piece,
                        new Operand("i1", lanes, "splat (i1 true)"),
                        Operand.i32(step)));
    }

    @Override
    public Operand gatherWords(Code code, Operand address, Operand index, int step) {
        if (gathersQuickly(index.lanes())) {
            return gather512(code, "dpi", "i32", 2 * GATHERED, address, index, step);
        }
        return code.inPieces(
                code.resize(index, 32, false),
                GATHERED,
                piece -> code.call(
                        "i32",
                        GATHERED,
                        "llvm.x86.avx2.gather.d.d.256",
                        piece.constant(0),
                        address,
                        piece,
                        piece.constant(-1),
                        new Operand("i8", 0, Integer.toString(step))));
    }

    @Override
    public void fenceStreams(Code code) {
        code.call("llvm.x86.sse.sfence");
    }

    /** A clamp that cannot act lets LLVM pack with saturation, where a plain cut takes a mask first. AVX-512 needs neither. */
    @Override
    public Operand narrow(Code code, Operand x, int bits, boolean unsignedFit) {
        if (2 * bits == x.bits() && permutesBytes()) {
            return code.halves(x, 0);
        }
        if (unsignedFit && vectorBytes < 64) {
            Operand positive = code.lanewise("smax", x, x.constant(0));
            return code.resize(code.lanewise("smin", positive, x.constant((1 << bits) - 1)), bits, false);
        }
        return code.resize(x, bits, false);
    }

    @Override
    public Operand nearest(Code code, Operand x) {
        return code.convert("lrint", x, "i32");
    }

    /** LLVM's intrinsic for this converts one lane at a time. */
    @Override
    public Operand saturated(Code code, Operand x) {
        Operand number = code.select(code.compare("fcmp ord", x, x), x, x.real(0));
        Operand least = x.real(-0x1p31f);
        Operand converted =
                code.cast("fptosi", code.select(code.compare("fcmp ogt", number, least), number, least), "i32");
        return code.select(
                code.compare("fcmp oge", x, x.real(0x1p31f)), converted.constant(Integer.MAX_VALUE), converted);
    }

    @Override
    public Operand any(Code code, Operand mask) {
        Operand bits = code.signBits(mask);
        return code.compare("icmp ne", bits, bits.constant(0));
    }

    @Override
    public Operand lookUp(Code code, Operand table, int entries, Operand index) {
        int lanes = index.lanes();
        if (permutesBytes()) {
            Operand found = permuteBytes(
                    code,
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
        int piece = cpu.has("avx2") && lanes >= 32 ? 32 : SHUFFLED;
        return code.inPieces(index, piece, part -> lookUp(code, table, entries, part, 0, 128));
    }

    @Override
    public Operand permute(Code code, Operand table, int entries, Operand index) {
        int count = Integer.highestOneBit(2 * entries - 1);
        return code.inPieces(
                index, Byte.SIZE * PERMUTED / index.bits(), piece -> permute(code, table, entries, piece, 0, count));
    }

    /** Looks in a power of two of entries. The indices fill a register, and their higher bits pick by halving. */
    private static Operand permute(Code code, Operand table, int entries, Operand index, int first, int count) {
        if (count <= 2 * index.lanes()) {
            int start = first * index.bits() / Byte.SIZE;
            return code.call(
                    index.lane(),
                    index.lanes(),
                    "llvm.x86.avx512.vpermi2var." + (index.bits() == Short.SIZE ? "hi" : "d") + ".512",
                    code.load(index.lane(), index.lanes(), code.offset(table, start)),
                    index,
                    code.load(index.lane(), index.lanes(), code.offset(table, start + PERMUTED)));
        }
        int half = count / 2;
        Operand low = permute(code, table, entries, index, first, half);
        if (first + half >= entries) {
            return low;
        }
        Operand high = permute(code, table, entries, index, first + half, half);
        return code.select(
                code.compare("icmp ne", code.binary("and", index, index.constant(half)), index.constant(0)), high, low);
    }

    private static Operand permuteBytes(Code code, Operand table, int entries, Operand index) {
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
    private static Operand lookUp(Code code, Operand table, int entries, Operand index, int first, int count) {
        if (count == SHUFFLED) {
            Operand low = shuffle(code, table, first, index);
            return first + 128 >= entries
                    ? low
                    : code.binary(
                            "or",
                            low,
                            shuffle(code, table, first + 128, code.binary("xor", index, index.constant(128))));
        }
        int half = count / 2;
        Operand low = lookUp(code, table, entries, index, first, half);
        if (first + half >= entries) {
            return low;
        }
        Operand high = lookUp(code, table, entries, index, first + half, half);
        Operand raised = code.binary("shl", index, index.constant(Integer.numberOfLeadingZeros(half) - 24));
        return code.select(code.compare("icmp slt", raised, raised.constant(0)), high, low);
    }

    private static Operand shuffle(Code code, Operand table, int first, Operand index) {
        Operand entries = code.load("i8", SHUFFLED, code.offset(table, first));
        if (index.lanes() == SHUFFLED) {
            return code.call("i8", SHUFFLED, "llvm.x86.ssse3.pshuf.b.128", entries, index);
        }
        return code.call("i8", 32, "llvm.x86.avx2.pshuf.b", code.shuffle(entries, entries, Code.count(0, 32)), index);
    }
}
