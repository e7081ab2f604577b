package dev.pixexpr.bytecode;

import static dev.pixexpr.ir.Basic.ABS;
import static dev.pixexpr.ir.Basic.ADD;
import static dev.pixexpr.ir.Basic.DIV;
import static dev.pixexpr.ir.Basic.FLOOR;
import static dev.pixexpr.ir.Basic.IADD;
import static dev.pixexpr.ir.Basic.IAND;
import static dev.pixexpr.ir.Basic.IOR;
import static dev.pixexpr.ir.Basic.ISUB;
import static dev.pixexpr.ir.Basic.IXOR;
import static dev.pixexpr.ir.Basic.MUL;
import static dev.pixexpr.ir.Basic.RINT;
import static dev.pixexpr.ir.Basic.SAR;
import static dev.pixexpr.ir.Basic.SELECT;
import static dev.pixexpr.ir.Basic.SUB;
import static dev.pixexpr.ir.Basic.TO_FLOAT;
import static dev.pixexpr.ir.Basic.TO_INT;

import dev.pixexpr.bytecode.StripOp.Intrinsic;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Range;
import dev.pixexpr.optimizer.analysis.Ranges;
import dev.pixexpr.optimizer.lanes.LaneOp;
import dev.pixexpr.optimizer.pass.FoldingRewriter;
import java.util.List;

/**
 * Rewrites vector arithmetic in the ops that HotSpot vectorises without a JVM flag. Those include no comparison and no
 * choice, so a mask becomes an integer with all bits set or none. Nor do they include a float's bits, so these are
 * reached by {@link StripOp.Reinterpret}, a copy between arrays.
 */
final class Branchless extends FoldingRewriter {
    private static final Op REINTERPRET = new StripOp.Reinterpret();

    /** A sum with this is rounded to an integer, if the other term is within {@link #SMALL}. */
    private static final float ROUNDER = 0x1.8p23f;

    private static final double SMALL = 0x1p22;

    private final Ranges ranges;

    private Branchless(Kernel code) {
        super(code);
        ranges = Ranges.of(code);
    }

    static Kernel run(Kernel code) {
        return new Branchless(code).rewrite();
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.results().size() != 1 || !inst.result().type().isVector()) {
            copy(inst);
        } else if (inst.op() instanceof Basic op) {
            set(inst.result(), basic(op, inst));
        } else if (inst.op() instanceof LaneOp.Convert op) {
            set(inst.result(), convert(op, get(inst.operand(0)), ranges.operand(inst, 0)));
        } else if (inst.op() instanceof LaneOp.Splat(Type type) && type == Type.BOOL_VECTOR) {
            set(inst.result(), splat(fold(SELECT, get(inst.operand(0)), b.i32(-1), b.i32(0))));
        } else {
            copy(inst);
        }
    }

    private Value basic(Basic op, Inst inst) {
        List<Value> operands = get(inst.operands());
        Value x = operands.getFirst();
        Value y = operands.getLast();
        Range xs = ranges.operand(inst, 0);
        Range ys = ranges.operand(inst, operands.size() - 1);
        boolean near = Math.max(xs.high() - ys.low(), ys.high() - xs.low()) <= Integer.MAX_VALUE;
        return switch (op) {
            case LT -> below(x, y);
            case LE -> ordered(signs(b.apply(IADD, order(x, y), ints(-1))), inst);
            case EQ -> ordered(b.apply(IADD, b.apply(IAND, order(x, y), ints(1)), ints(-1)), inst);
            // Java's methods differ where the first operand is NaN, and for one order of the two zeros.
            case MIN ->
                xs.nan() || (xs.negativeZero() && ys.hasZero())
                        ? select(below(x, y), x, y)
                        : b.apply(Intrinsic.MIN, x, y);
            case MAX ->
                xs.nan() || (ys.negativeZero() && xs.hasZero())
                        ? select(below(y, x), x, y)
                        : b.apply(Intrinsic.MAX, x, y);
            case TRUNC -> b.apply(MUL, b.apply(Intrinsic.SIGNUM, x), b.apply(FLOOR, b.apply(ABS, x)));
            case RINT -> xs.low() >= 0 && xs.high() < SMALL && !xs.negativeZero() ? rounded(x) : b.apply(RINT, x);
            case UDIV ->
                xs.isWithin(0, SMALL) && ys.isWithin(1, SMALL)
                        ? b.apply(TO_INT, b.apply(DIV, b.apply(TO_FLOAT, x), toFloat(y)))
                        : b.apply(op, x, y);
            // Where the signs differ, the difference may overflow, but then one of them is the answer.
            case ILT -> signs(near ? b.apply(ISUB, x, y) : select(b.apply(IXOR, x, y), x, b.apply(ISUB, x, y)));
            case ULT -> signs(select(b.apply(IXOR, x, y), y, b.apply(ISUB, x, y)));
            case IEQ -> not(signs(b.apply(IOR, b.apply(ISUB, x, y), b.apply(ISUB, y, x))));
            case AND -> b.apply(IAND, x, y);
            case OR -> b.apply(IOR, x, y);
            case XOR -> b.apply(IXOR, x, y);
            case NOT -> not(x);
            case SELECT -> select(x, operands.get(1), y);
            case BITS -> canonical(reinterpret(x));
            case FROM_BITS -> reinterpret(x);
            case ADD,
                    SUB,
                    MUL,
                    DIV,
                    FMA,
                    NEG,
                    ABS,
                    SQRT,
                    FLOOR,
                    CEIL,
                    TO_INT,
                    TO_FLOAT,
                    IADD,
                    ISUB,
                    IMUL,
                    UMULH,
                    IMIN,
                    IMAX,
                    IAND,
                    IOR,
                    IXOR,
                    SHL,
                    SHR,
                    SAR -> b.emit(op, operands).getFirst();
        };
    }

    private Value convert(LaneOp.Convert op, Value x, Range range) {
        return switch (op) {
            case TRUNCATE -> b.apply(TO_INT, x);
            case NEAREST -> b.apply(TO_INT, range.isWithin(-SMALL, SMALL) ? rounded(x) : b.apply(RINT, x));
            case ENCODE -> reinterpret(x);
        };
    }

    /** Returns -1, 0 or 1. The difference of unequal floats is never 0; NaN, as from equal infinities, gives 0. */
    private Value order(Value x, Value y) {
        return b.apply(TO_INT, b.apply(Intrinsic.SIGNUM, b.apply(SUB, x, y)));
    }

    private Value below(Value x, Value y) {
        return signs(order(x, y));
    }

    /** Clears the lanes of a mask in which an operand of the comparison is NaN. */
    private Value ordered(Value mask, Inst comparison) {
        Value result = mask;
        for (int i = 0; i < 2; i++) {
            if (ranges.operand(comparison, i).nan()) {
                result = b.apply(IAND, result, below(floats(-1), b.apply(ABS, get(comparison.operand(i)))));
            }
        }
        return result;
    }

    private Value canonical(Value bits) {
        Value infinity = ints(Float.floatToIntBits(Float.POSITIVE_INFINITY));
        Value isNan = signs(b.apply(ISUB, infinity, b.apply(IAND, bits, ints(Integer.MAX_VALUE))));
        return select(isNan, ints(Float.floatToIntBits(Float.NaN)), bits);
    }

    /** Chooses bit by bit. */
    private Value select(Value mask, Value then, Value otherwise) {
        if (then.type() == Type.F32_VECTOR) {
            return reinterpret(select(mask, reinterpret(then), reinterpret(otherwise)));
        }
        return otherwise == ints(0)
                ? b.apply(IAND, mask, then)
                : b.apply(IXOR, otherwise, b.apply(IAND, mask, b.apply(IXOR, then, otherwise)));
    }

    private Value reinterpret(Value vector) {
        if (vector.is(REINTERPRET)) {
            return vector.operand(0);
        }
        if (vector.is(new LaneOp.Splat(Type.F32_VECTOR))) {
            return splat(fold(Basic.BITS, vector.operand(0)));
        }
        return b.apply(REINTERPRET, vector);
    }

    private Value toFloat(Value vector) {
        return vector.is(new LaneOp.Splat(Type.I32_VECTOR))
                ? splat(fold(TO_FLOAT, vector.operand(0)))
                : b.apply(TO_FLOAT, vector);
    }

    private Value rounded(Value x) {
        return b.apply(SUB, b.apply(ADD, x, floats(ROUNDER)), floats(ROUNDER));
    }

    private Value signs(Value x) {
        return b.apply(SAR, x, ints(Integer.SIZE - 1));
    }

    private Value not(Value mask) {
        return b.apply(IXOR, mask, ints(-1));
    }

    private Value ints(int constant) {
        return splat(b.i32(constant));
    }

    private Value floats(float constant) {
        return splat(b.f32(constant));
    }

    private Value splat(Value scalar) {
        return b.apply(new LaneOp.Splat(scalar.type().vector()), scalar);
    }
}
