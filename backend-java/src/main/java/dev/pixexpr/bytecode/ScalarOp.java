package dev.pixexpr.bytecode;

import dev.pixexpr.backend.CheckFailedException;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.ArrayRef;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.optimizer.lanes.LaneOp;

/** An op on scalars, other than a basic one. Interpreted and generated code both call it. */
@FunctionalInterface
interface ScalarOp {
    /** Takes and gives values as a workspace's cells hold them. The result of an op that has none means nothing. */
    int apply(Workspace workspace, int a, int b, int c);

    static ScalarOp of(Op op, Bindings bindings) {
        return switch (op) {
            case Derived derived -> (_, a, b, _) -> Arithmetic.apply(derived, a, b);
            case LaneOp.Convert convert ->
                switch (convert) {
                    case TRUNCATE -> (_, a, _, _) -> (int) Float.intBitsToFloat(a);
                    case NEAREST -> (_, a, _, _) -> (int) Math.rint(Float.intBitsToFloat(a));
                    case ENCODE -> (_, a, _, _) -> a;
                };
            case LaneOp.Band band -> (w, _, _, _) -> band.end() ? w.endRow : w.firstRow;
            case LaneOp.OnPlane access -> onPlane(access, bindings.indexOf(access.plane()));
            case LaneOp.GetElement(ArrayRef array, var _) -> onArray(op, bindings.indexOf(array));
            case LaneOp.SetElement(ArrayRef array) -> onArray(op, bindings.indexOf(array));
            case Access.ArrayOp access -> onArray(op, bindings.indexOf(access.array()));
            case Access.Scalar scalar ->
                (w, _, _, _) -> Float.floatToIntBits(w.job().scalar(scalar));
            case Access.SetProperty change ->
                (w, value, _, _) -> {
                    w.job()
                            .setProperty(
                                    (Kernel.Frame) bindings.kernel().source().kind(),
                                    change,
                                    Float.intBitsToFloat(value));
                    return 0;
                };
            case LaneOp.Fail(Access.Check check) ->
                (_, column, row, _) -> {
                    throw new CheckFailedException(check, bindings.kernel().source(), column, row);
                };
            case LaneOp.Poll _ ->
                (w, _, _, _) -> {
                    w.poll();
                    return 0;
                };
            default -> throw unknown(op);
        };
    }

    private static ScalarOp onPlane(LaneOp.OnPlane op, int plane) {
        int size = op.plane().type().sample().bytes();
        return switch (op) {
            case LaneOp.Row _ -> (w, row, _, _) -> row * w.planes[plane].pitch();
            case LaneOp.Pitch _ -> (w, _, _, _) -> w.planes[plane].pitch();
            case LaneOp.Advance _ -> (_, address, count, _) -> address + count;
            case LaneOp.Gather _ -> (w, address, index, _) -> w.planes[plane].get(address + index, size);
            case LaneOp.Scatter _ ->
                (w, address, index, bits) -> {
                    w.planes[plane].set(address + index, size, bits);
                    return 0;
                };
            case LaneOp.Window _,
                    LaneOp.Load _,
                    LaneOp.GatherPair _,
                    LaneOp.LookUp _,
                    LaneOp.Permute _,
                    LaneOp.GatherWords _,
                    LaneOp.Prefetch _,
                    LaneOp.PrefetchBelow _,
                    LaneOp.Stream _,
                    LaneOp.Put _ -> throw unknown(op);
        };
    }

    private static ScalarOp onArray(Op op, int array) {
        return switch (op) {
            case Access.ArrayLength _ -> (w, _, _, _) -> w.arrays[array].length();
            case LaneOp.GetElement _ -> (w, index, _, _) -> Float.floatToRawIntBits(w.arrays[array].get(index));
            case LaneOp.SetElement _ ->
                (w, index, value, _) -> {
                    w.arrays[array].set(index, Float.intBitsToFloat(value));
                    return 0;
                };
            case Access.ArrayClear _ ->
                (w, _, _, _) -> {
                    w.arrays[array].clear();
                    return 0;
                };
            case Access.ArrayResize _ ->
                (w, length, _, _) -> {
                    w.arrays[array].resize(length);
                    return 0;
                };
            default -> throw unknown(op);
        };
    }

    private static IllegalArgumentException unknown(Op op) {
        return new IllegalArgumentException("scalar code cannot hold " + op);
    }
}
