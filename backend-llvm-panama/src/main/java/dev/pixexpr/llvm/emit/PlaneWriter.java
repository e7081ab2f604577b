package dev.pixexpr.llvm.emit;

import static dev.pixexpr.optimizer.lanes.LaneTarget.CACHE_LINE;

import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Sides;
import dev.pixexpr.ir.Type;
import dev.pixexpr.llvm.text.Code;
import dev.pixexpr.llvm.text.Operand;
import dev.pixexpr.optimizer.lanes.LaneOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates the ops on planes. None touches a byte outside a plane of the caller's. */
final class PlaneWriter {
    private record Bound(Operand start, Operand stride, Operand width) {}

    private final ModuleWriter module;
    private final Code code;
    private final BlockLayout layout;
    private final LaneMemory memory;
    private final PrefetchWriter prefetches;
    private final Map<PlaneRef, Bound> planes = new HashMap<>();

    private boolean streams;

    PlaneWriter(ModuleWriter module, Code code, BlockLayout layout, LaneMemory memory) {
        this.module = module;
        this.code = code;
        this.layout = layout;
        this.memory = memory;
        prefetches = new PrefetchWriter(code);

        for (PlaneRef plane : layout.kernel.planes()) {
            Operand slot = code.offset(KernelWriter.BLOCK, layout.offset(plane));
            Operand width = Sides.isOpen(plane, Access.Position.COLUMN)
                    ? code.load("i32", 0, code.offset(slot, Entry.WIDTH))
                    : Operand.i32(plane.type().width());
            planes.put(
                    plane,
                    new Bound(
                            code.load(Operand.POINTER, 0, slot),
                            code.load("i64", 0, code.offset(slot, Entry.STRIDE)),
                            width));
        }
    }

    /** Writes an op, and returns its result if it has one. */
    @Nullable
    Operand write(LaneOp.OnPlane op, List<Operand> operands) {
        Bound plane = bound(op.plane());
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
            case LaneOp.Window window ->
                windows(List.of(window), operands.subList(0, 1), operands.get(1))
                        .getFirst();
            case LaneOp.Load load ->
                code.resize(
                        load(sample, operands.get(0), load.offsets()),
                        load.type().bits(),
                        false);
            case LaneOp.Gather gather ->
                code.resize(
                        gather(sample, operands.get(0), operands.get(1)),
                        gather.type().bits(),
                        false);
            case LaneOp.LookUp(PlaneRef table, Type type) ->
                code.resize(
                        module.isa().lookUp(code, operands.get(0), table.type().width(), operands.get(1)),
                        type.bits(),
                        false);
            case LaneOp.Permute permute ->
                code.resize(
                        permute(permute, operands.get(0), operands.get(1)),
                        permute.type().bits(),
                        false);
            case LaneOp.GatherWords _ -> module.isa().gatherWords(code, operands.get(0), operands.get(1), bytes);
            case LaneOp.GatherPair _ -> throw new IllegalArgumentException("a pair has two results");
            case LaneOp.Prefetch prefetch -> {
                prefetches.write(prefetch, operands.get(0), plane.start(), plane.stride());
                yield null;
            }
            case LaneOp.PrefetchBelow(var _, int lane, int rows) -> {
                Operand below =
                        code.offset(operands.get(0), "i8", code.binary("mul", plane.stride(), Operand.i64(rows)));
                Operand index = code.define("i32", 0, "extractelement " + operands.get(1) + ", i32 " + lane);
                prefetches.toSecondCache(code.offset(below, sample, index));
                yield null;
            }
            case LaneOp.Put _ -> {
                code.store(code.resize(operands.get(1), 8 * bytes, false), operands.get(0));
                yield null;
            }
            case LaneOp.Stream _ -> {
                stream(operands.get(0), code.resize(operands.get(1), 8 * bytes, false));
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

    List<Operand> pair(LaneOp.GatherPair op, Operand address, Operand index) {
        return memory.gatherPair(8 * op.plane().type().sample().bytes(), address, index);
    }

    /** Writes windows that start at one column, with one test for all. */
    List<Operand> windows(List<LaneOp.Window> windows, List<Operand> rows, Operand column) {
        List<Operand> direct = new ArrayList<>();
        Operand starts = Operand.i32(Integer.MAX_VALUE);
        for (LaneOp.Window window : windows) {
            PlaneType type = window.plane().type();
            direct.add(code.offset(
                    rows.get(direct.size()), Operand.integer(8 * type.sample().bytes()), column));
            starts = code.lanewise("umin", starts, starts(window));
        }
        String before = code.block();
        String edge = code.label("edge");
        String end = code.label("windows");
        code.branch(code.compare("icmp ult", column, starts), end, edge, true);
        code.start(edge);
        List<Operand> copies = new ArrayList<>();
        for (LaneOp.Window window : windows) {
            long bytes = (long) window.length() * window.plane().type().sample().bytes();
            Operand room = code.offset(KernelWriter.BLOCK, layout.reserve(3 * bytes) + bytes);
            copies.add(code.call(
                    Operand.POINTER,
                    0,
                    Support.edge(module, window),
                    rows.get(copies.size()),
                    column,
                    room,
                    bound(window.plane()).width()));
        }
        code.jump(end);
        code.start(end);
        return IntStream.range(0, windows.size())
                .mapToObj(i -> code.define(Operand.POINTER, 0, Code.phi(direct.get(i), before, copies.get(i), edge)))
                .toList();
    }

    private Bound bound(PlaneRef plane) {
        return Objects.requireNonNull(planes.get(plane));
    }

    /** Returns at how many columns a window lies inside its row. LLVM folds this where the width is a constant. */
    private Operand starts(LaneOp.Window window) {
        return code.lanewise("usub.sat", bound(window.plane()).width(), Operand.i32(window.length() - 1));
    }

    /** No table has more entries than 16 bits can count. */
    private Operand permute(LaneOp.Permute op, Operand table, Operand indices) {
        int bits = Byte.SIZE * op.plane().type().sample().bytes();
        Operand index = code.resize(indices, Math.max(bits, Short.SIZE), false);
        if (op.usual() == op.plane().type().width()) {
            return permute(bits, table, op.usual(), index);
        }
        Operand beyond = code.compare("icmp uge", index, index.constant(op.usual()));
        Operand strays = code.define("i" + index.lanes(), 0, "bitcast " + beyond + " to i" + index.lanes());
        String quick = code.label("usual");
        String slow = code.label("beyond");
        String end = code.label("found");
        code.branch(code.compare("icmp eq", strays, strays.constant(0)), quick, slow, true);
        code.start(quick);
        Operand permuted = permute(bits, table, op.usual(), index);
        code.jump(end);
        code.start(slow);
        Operand gathered = gather(permuted.lane(), table, index);
        code.jump(end);
        code.start(end);
        return code.define(permuted.lane(), permuted.lanes(), Code.phi(permuted, quick, gathered, slow));
    }

    /** Bytes are looked up in pairs. */
    private Operand permute(int bits, Operand table, int entries, Operand index) {
        if (bits > Byte.SIZE) {
            return module.isa().permute(code, table, entries, index);
        }
        Operand pairs = module.isa()
                .permute(code, table, Math.ceilDiv(entries, 2), code.binary("lshr", index, index.constant(1)));
        Operand shift = code.binary("and", code.binary("shl", index, index.constant(3)), index.constant(8));
        return code.resize(code.binary("lshr", pairs, shift), bits, false);
    }

    private void stream(Operand address, Operand samples) {
        streams = true;
        String stream = code.label("stream");
        String plain = code.label("plain");
        String end = code.label("stored");
        Operand misaligned = code.binary("and", code.cast("ptrtoint", address, "i64"), Operand.i64(CACHE_LINE - 1));
        code.branch(code.compare("icmp eq", misaligned, Operand.i64(0)), stream, plain, false);
        code.start(stream);
        code.add("store " + samples + ", " + address + ", align " + CACHE_LINE + ", !nontemporal !{i32 1}");
        code.jump(end);
        code.start(plain);
        code.store(samples, address);
        code.jump(end);
        code.start(end);
    }

    void finish() {
        if (streams) {
            module.isa().fenceStreams(code);
        }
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

    private Operand gather(String sample, Operand address, Operand index) {
        return index.lanes() == 0
                ? code.load(sample, 0, code.offset(address, sample, index))
                : memory.oneByOne(sample, sample, address, index);
    }
}
