package dev.pixexpr.llvm.emit;

import static dev.pixexpr.ir.Basic.MAX;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.llvm.isa.Isa;
import dev.pixexpr.llvm.text.Code;
import dev.pixexpr.llvm.text.Operand;
import dev.pixexpr.optimizer.lanes.LaneOp;
import java.util.List;

/**
 * Translates the ops that only compute. No instruction gets a fast-math flag, and none can give poison.
 *
 * <p>A mask is a vector of integers that are 0 or -1, as wide as the lanes that were compared. LLVM would pack a vector
 * of {@code i1} whenever it leaves its block, and unpack it for each use.
 */
final class ArithmeticWriter {
    private static final int NAN = 0x7FC00000;
    private static final int HALF_NAN = 0x7E00;
    private static final int HALF_INFINITY = 0x7C00;

    private final Code code;
    private final Isa isa;

    ArithmeticWriter(Code code, Isa isa) {
        this.code = code;
        this.isa = isa;
    }

    /** Folds a mask down to one register first, which is cheaper than packing it. */
    Operand any(Operand mask) {
        if (mask.lanes() * mask.bits() > 8 * isa.vectorBytes()) {
            int half = mask.lanes() / 2;
            return any(code.binary(
                    "or",
                    code.shuffle(mask, mask, Code.count(0, half)),
                    code.shuffle(mask, mask, Code.count(half, half))));
        }
        return isa.any(code, mask);
    }

    Operand firstLane(Operand mask) {
        Operand bits = code.resize(code.signBits(mask), 64, false);
        return code.resize(code.lanewise("cttz", bits, new Operand("i1", 0, "false")), 32, false);
    }

    Operand basic(Basic op, List<Operand> operands) {
        Operand x = operands.getFirst();
        Operand y = operands.get(Math.min(1, operands.size() - 1));
        Operand z = operands.getLast();
        return switch (op) {
            case ADD -> code.binary("fadd", x, y);
            case SUB -> code.binary("fsub", x, y);
            case MUL -> code.binary("fmul", x, y);
            case DIV -> code.binary("fdiv", x, y);
            case FMA -> code.lanewise("fma", x, y, z);
            case NEG -> code.define(x.lane(), x.lanes(), "fneg " + x);
            case ABS -> code.lanewise("fabs", x);
            case SQRT -> code.lanewise("sqrt", x);
            case MIN -> isa.choose(code, code.compare("fcmp olt", x, y), x, y);
            case MAX -> isa.choose(code, code.compare("fcmp ogt", x, y), x, y);
            case FLOOR -> code.lanewise("floor", x);
            case CEIL -> code.lanewise("ceil", x);
            case TRUNC -> code.lanewise("trunc", x);
            case RINT -> code.lanewise("rint", x);
            case LT -> test("fcmp olt", x, y);
            case LE -> test("fcmp ole", x, y);
            case EQ -> test("fcmp oeq", x, y);
            case IADD -> code.binary("add", x, y);
            case ISUB -> code.binary("sub", x, y);
            case IMUL -> code.binary("mul", x, y);
            case UMULH -> highProduct(x, y);
            case UDIV -> quotient(x, y);
            case IMIN -> code.lanewise("smin", x, y);
            case IMAX -> code.lanewise("smax", x, y);
            case IAND, AND -> code.binary("and", x, code.resize(y, x.bits(), true));
            case IOR, OR -> code.binary("or", x, code.resize(y, x.bits(), true));
            case IXOR, XOR -> code.binary("xor", x, code.resize(y, x.bits(), true));
            case SHL -> shift("shl", x, y);
            case SHR -> shift("lshr", x, y);
            case SAR -> shift("ashr", x, y);
            case ILT -> test("icmp slt", x, y);
            case ULT -> test("icmp ult", x, y);
            case IEQ -> test("icmp eq", x, y);
            case NOT -> code.binary("xor", x, x.constant(-1));
            case SELECT ->
                isa.choose(code, code.condition(x), y, y.lane().equals(z.lane()) ? z : code.resize(z, y.bits(), true));
            case TO_INT -> isa.saturated(code, x);
            case TO_FLOAT -> code.cast("sitofp", x, Operand.FLOAT);
            case BITS -> {
                Operand bits = code.cast("bitcast", x, "i32");
                yield code.select(code.compare("fcmp ord", x, x), bits, bits.constant(NAN));
            }
            case FROM_BITS -> code.cast("bitcast", x, Operand.FLOAT);
        };
    }

    Operand convert(LaneOp.Convert op, Operand x) {
        return switch (op) {
            case TRUNCATE -> code.cast("fptosi", x, "i32");
            case NEAREST -> isa.nearest(code, x);
            case ENCODE -> code.cast("bitcast", x, "i32");
        };
    }

    /** Converts from or to the encoding of a half. */
    Operand half(Derived op, Operand x) {
        if (op == Derived.FROM_HALF) {
            return code.cast("fpext", code.cast("bitcast", code.resize(x, 16, false), "half"), Operand.FLOAT);
        }
        Operand bits = code.cast("bitcast", code.cast("fptrunc", x, "half"), "i16");
        // The conversion keeps the sign of a NaN, and some of its payload.
        Operand isNan =
                code.compare("icmp sgt", code.binary("and", bits, bits.constant(0x7FFF)), bits.constant(HALF_INFINITY));
        return code.resize(code.select(isNan, bits.constant(HALF_NAN), bits), 32, false);
    }

    Operand resize(LaneOp.Resize op, Operand x) {
        int bits = op.type().bits();
        return bits < x.bits()
                ? isa.narrow(code, x, bits, op.fit() && !op.signed())
                : code.resize(x, bits, op.signed());
    }

    private Operand test(String op, Operand x, Operand y) {
        Operand result = code.compare(op, x, y);
        return x.lanes() == 0 ? result : code.resize(result, x.bits(), true);
    }

    private Operand shift(String op, Operand x, Operand count) {
        return code.binary(op, x, code.binary("and", count, count.constant(x.bits() - 1)));
    }

    private Operand highProduct(Operand x, Operand y) {
        Operand product = code.binary("mul", code.resize(x, 64, false), code.resize(y, 64, false));
        return code.resize(code.binary("lshr", product, product.constant(32)), 32, false);
    }

    private Operand quotient(Operand x, Operand y) {
        Operand zero = code.compare("icmp eq", y, y.constant(0));
        return code.select(zero, x.constant(0), code.binary("udiv", x, code.lanewise("umax", y, y.constant(1))));
    }
}
