package dev.pixexpr.llvm;

import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.lanes.LaneOp;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates the ops on planes. None touches a byte outside a plane of the caller's. */
final class PlaneWriter {
    private record Bound(Operand start, Operand stride) {}

    private final Code code;
    private final Entry entry;
    private final LaneMemory memory;
    private final Map<PlaneRef, Bound> planes = new HashMap<>();

    PlaneWriter(Code code, Entry entry, LaneMemory memory) {
        this.code = code;
        this.entry = entry;
        this.memory = memory;
        for (PlaneRef plane : entry.kernel.planes()) {
            Operand slot = code.offset(KernelWriter.BLOCK, entry.offset(plane));
            planes.put(
                    plane,
                    new Bound(code.load(Operand.POINTER, 0, slot), code.load("i64", 0, code.offset(slot, Long.BYTES))));
        }
    }

    /** Writes an op, and returns its result if it has one. */
    @Nullable
    Operand write(LaneOp.OnPlane op, List<Operand> operands) {
        Bound plane = Objects.requireNonNull(planes.get(op.plane()));
        int bytes = op.plane().type().sample().bytes();
        String sample = Operand.integer(8 * bytes);
        return switch (op) {
            case LaneOp.Row _ ->
                code.offset(
                        plane.start(),
                        "i8",
                        code.binary("mul", code.resize(operands.get(0), 64, false), plane.stride()));
            case LaneOp.Pitch _ -> code.resize(code.binary("udiv", plane.stride(), Operand.i64(bytes)), 32, false);
            case LaneOp.Advance _ -> code.offset(operands.get(0), sample, operands.get(1));
            case LaneOp.Window window -> window(window, sample, operands.get(0), operands.get(1));
            case LaneOp.Load load ->
                code.resize(
                        load(sample, operands.get(0), load.offsets()),
                        load.type().bits(),
                        false);
            case LaneOp.Gather gather ->
                code.resize(
                        gather(gather, sample, operands.get(0), operands.get(1)),
                        gather.type().bits(),
                        false);
            case LaneOp.Put _ -> {
                code.store(code.resize(operands.get(1), 8 * bytes, false), operands.get(0));
                yield null;
            }
            case LaneOp.Scatter _ -> {
                if (operands.size() == 4) {
                    memory.scatter(sample, operands.get(0), operands.get(1), operands.get(2), operands.get(3));
                } else {
                    code.store(
                            code.resize(operands.get(2), 8 * bytes, false),
                            code.offset(operands.get(0), sample, operands.get(1)));
                }
                yield null;
            }
        };
    }

    private Operand window(LaneOp.Window window, String sample, Operand row, Operand column) {
        String edge = code.label("edge");
        String end = code.label("window");
        Operand direct = code.offset(row, sample, column);
        Operand starts = Operand.i32(Math.max(0, window.plane().type().width() - window.length() + 1));
        String before = code.block();
        code.branch(code.compare("icmp ult", column, starts), end, edge, true);
        code.start(edge);
        long bytes = (long) window.length() * window.plane().type().sample().bytes();
        Operand copy = code.offset(KernelWriter.BLOCK, entry.reserve(3 * bytes) + bytes);
        code.call(Support.edge(code.module, window), row, column, copy);
        code.jump(end);
        code.start(end);
        return code.define(Operand.POINTER, 0, Code.phi(direct, before, copy, edge));
    }

    /** Covers the offsets with one or two loads of a power of two samples, which LLVM does not take apart. */
    private Operand load(String sample, Operand address, List<Integer> offsets) {
        int first = Collections.min(offsets);
        int span = Collections.max(offsets) - first + 1;
        int length = Integer.highestOneBit(span);
        Operand low = code.load(sample, length, code.offset(address, sample, Operand.i64(first)));
        if (offsets.equals(Code.count(first, length))) {
            return low;
        }
        Operand high = span == length
                ? low
                : code.load(sample, length, code.offset(address, sample, Operand.i64(first + span - length)));
        return code.shuffle(
                low,
                high,
                offsets.stream()
                        .map(offset -> offset - first)
                        .map(at -> at < length ? at : at + 2 * length - span)
                        .toList());
    }

    private Operand gather(LaneOp.Gather gather, String sample, Operand address, Operand index) {
        if (index.lanes() == 0) {
            return code.load(sample, 0, code.offset(address, sample, index));
        }
        if (index.bits() == 8 && gather.plane() instanceof PlaneRef.Buffer && memory.shufflesBytes()) {
            return memory.lookUp(address, gather.plane().type().width(), index);
        }
        return memory.gather(sample, address, index);
    }
}
