package dev.pixexpr.optimizer.lanes;

import static dev.pixexpr.ir.Type.ADDRESS;
import static dev.pixexpr.ir.Type.BOOL;
import static dev.pixexpr.ir.Type.BOOL_VECTOR;
import static dev.pixexpr.ir.Type.F32;
import static dev.pixexpr.ir.Type.F32_VECTOR;
import static dev.pixexpr.ir.Type.I32;
import static dev.pixexpr.ir.Type.I32_VECTOR;

import dev.pixexpr.ir.Signature;
import dev.pixexpr.ir.Type;
import java.util.List;

/** The types that each lane op takes and gives. */
final class LaneSignatures {
    private LaneSignatures() {}

    /** Returns an op's signature: of those that it has, the one nearest to these operands. */
    static Signature of(LaneOp op, List<Type> operands) {
        Type first = operands.isEmpty() ? I32 : operands.getFirst();
        Type last = operands.isEmpty() ? I32 : operands.getLast();
        return switch (op) {
            case LaneOp.Band _, LaneOp.Pitch _ -> Signature.of(I32);
            case LaneOp.Splat(Type type) ->
                Signature.of(given(op, type, type.isVector()), type.isInteger() ? I32 : type.lane());
            case LaneOp.Ramp(var _, Type type) -> Signature.of(given(op, type, type == integers(type, 8)));
            case LaneOp.Shuffle _ -> {
                Type vector = first.isVector() ? first : I32_VECTOR;
                yield Signature.of(vector, vector, vector);
            }
            case LaneOp.Any _ -> Signature.of(BOOL, mask(first));
            case LaneOp.FirstLane _ -> Signature.of(I32, mask(first));
            case LaneOp.Resize resize ->
                Signature.of(given(op, resize.type(), resize.type() == integers(resize.type(), 8)), integers(first, 8));
            case LaneOp.Unsigned _ -> Signature.of(integers(first, 8), integers(first, 8), integers(first, 8));
            case LaneOp.Convert _ -> Signature.of(I32.shapedLike(first), F32.shapedLike(first));
            case LaneOp.Row _ -> Signature.of(ADDRESS, I32);
            case LaneOp.Advance _, LaneOp.Window _ -> Signature.of(ADDRESS, ADDRESS, I32);
            case LaneOp.Load load -> Signature.of(samples(load), ADDRESS);
            case LaneOp.Gather gather ->
                gather.type() == I32
                        ? Signature.of(I32, ADDRESS, I32)
                        : Signature.of(samples(gather), ADDRESS, integers(last, 8));
            case LaneOp.GatherPair _ -> new Signature(List.of(ADDRESS, I32_VECTOR), List.of(I32_VECTOR, I32_VECTOR));
            case LaneOp.LookUp lookUp -> Signature.of(samples(lookUp), ADDRESS, Type.I8_VECTOR);
            case LaneOp.Permute permute -> Signature.of(samples(permute), ADDRESS, integers(last, 8));
            case LaneOp.GatherWords _ -> Signature.of(I32_VECTOR, ADDRESS, integers(last, 8));
            case LaneOp.PrefetchBelow _ -> Signature.effect(ADDRESS, I32_VECTOR);
            case LaneOp.Prefetch _ -> Signature.effect(ADDRESS);
            case LaneOp.Stream stream -> Signature.effect(ADDRESS, integers(last, sampleBits(stream)));
            case LaneOp.Put put -> Signature.effect(ADDRESS, integers(last, sampleBits(put)));
            case LaneOp.Scatter _ ->
                last.isVector()
                        ? Signature.effect(ADDRESS, I32_VECTOR, I32_VECTOR, mask(last))
                        : Signature.effect(ADDRESS, I32, I32);
            case LaneOp.GetElement(var _, Type type) ->
                Signature.of(given(op, type, type.lane() == F32), type.isVector() ? I32.shapedLike(first) : I32);
            case LaneOp.SetElement _ ->
                last.isVector()
                        ? Signature.effect(I32.shapedLike(first), F32_VECTOR, mask(last))
                        : Signature.effect(I32, F32);
            case LaneOp.Fail _ -> Signature.effect(I32, I32);
            case LaneOp.Poll _ -> Signature.effect();
        };
    }

    /** Returns a type if it is a vector of integers of at least that width, and else one that is. */
    private static Type integers(Type type, int bits) {
        return type.isVector() && type.isInteger() && type.bits() >= bits ? type : I32_VECTOR;
    }

    /** A backend may rewrite masks as integers that have all bits set or none. */
    private static Type mask(Type type) {
        return type == I32_VECTOR ? type : BOOL_VECTOR;
    }

    private static Type samples(LaneOp.Reading op) {
        return given(op, op.type(), op.type() == integers(op.type(), sampleBits(op)));
    }

    private static int sampleBits(LaneOp.OnPlane op) {
        return Byte.SIZE * op.plane().type().sample().bytes();
    }

    private static Type given(LaneOp op, Type type, boolean possible) {
        if (!possible) {
            throw new IllegalArgumentException("`" + op.spelling() + "` cannot give " + type);
        }
        return type;
    }
}
