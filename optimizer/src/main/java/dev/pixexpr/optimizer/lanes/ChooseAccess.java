package dev.pixexpr.optimizer.lanes;

import static dev.pixexpr.optimizer.lanes.LaneTarget.CACHE_LINE;

import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Rewriter;
import dev.pixexpr.ir.Sides;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Range;
import dev.pixexpr.optimizer.lanes.LaneOp.Prefetch.Way;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/** Chooses how memory is reached, among the ways that a target has: gathers, prefetches, and stores past the caches. */
final class ChooseAccess extends Rewriter {
    /** On a Zen 5, a third of this costs light kernels a tenth of their speed, and some stencils a third. */
    private static final int PREFETCH_DISTANCE = 6144;

    private static final int ROWS_AHEAD = 6;

    /** A plane this large is not in a core's own cache. */
    private static final long FAR_BYTES = 1 << 20;

    /**
     * An output this large would push the inputs out of the shared cache, so it is written past it. A stage, which is
     * read again at once, may be twice as large.
     */
    private static final long UNCACHED_BYTES = 8_000_000;

    /** Where the shared cache is distant, it is enough that an output fills a core's own. */
    private static final long UNCACHED_BYTES_IF_DISTANT = 2_000_000;

    private final int lanes;
    private final LaneTarget target;
    private final Set<PlaneRef> gathered = new HashSet<>();

    /** The loads whose rows are new to the caches: for each plane, those of its last rows. */
    private final Set<Inst> leading = new HashSet<>();

    private ChooseAccess(Kernel code, Vectorize.Plan plan, LaneTarget target) {
        super(code);
        lanes = plan.lanes();
        this.target = target;
        Map<PlaneRef, SequencedMap<Value, Inst>> byRow = new HashMap<>();
        code.body().walk(inst -> {
            if (inst.op() instanceof LaneOp.Load load && isFar(load.plane())) {
                byRow.computeIfAbsent(load.plane(), _ -> new LinkedHashMap<>())
                        .putIfAbsent(inst.operand(0).operand(0), inst);
            }
        });
        byRow.values()
                .forEach(loads -> loads.sequencedValues().reversed().stream()
                        .limit(plan.rows())
                        .forEach(leading::add));
    }

    static Kernel run(Kernel code, Vectorize.Plan plan, LaneTarget target) {
        return new ChooseAccess(code, plan, target).rewrite();
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.op() instanceof LaneOp.Load load && leading.contains(inst)) {
            prefetch(load, get(inst.operand(0)));
        } else if (inst.op() instanceof LaneOp.Put(PlaneRef plane) && isFar(plane) && !streams(plane)) {
            prefetchLines(
                    plane,
                    Way.WRITE,
                    PREFETCH_DISTANCE,
                    lanes * plane.type().sample().bytes(),
                    get(inst.operand(0)));
        } else if (inst.op() instanceof LaneOp.Reading read
                && crossesRows(inst)
                && isFar(read.plane())
                && gathered.add(read.plane())) {
            prefetchBelow(read.plane(), get(inst.operands()));
        }
        Op op = switch (inst.op()) {
            case LaneOp.Gather gather
            when gather.type().isVector() && !gather.changing() -> gather(gather, inst.operand(1));
            case LaneOp.Put(PlaneRef plane) when streams(plane) -> new LaneOp.Stream(plane);
            default -> inst.op();
        };
        if (op == inst.op()) {
            copy(inst);
        } else if (op instanceof LaneOp.GatherWords(PlaneRef plane)
                && plane.type().sample().bytes() < Integer.BYTES) {
            Value mask = b.apply(new LaneOp.Splat(Type.I32_VECTOR), b.i32((int)
                    Range.samples(plane.type().sample().bytes()).high()));
            set(
                    inst.result(),
                    b.apply(Basic.IAND, b.emit(op, get(inst.operands())).getFirst(), mask));
        } else {
            set(inst, b.emit(op, get(inst.operands())));
        }
    }

    /** A slow gather instruction waits for few cache misses at a time, so it serves only planes of one row. */
    private LaneOp gather(LaneOp.Gather gather, Value index) {
        PlaneRef plane = gather.plane();
        int bytes = plane.type().sample().bytes();
        if (plane instanceof PlaneRef.Table
                && bytes == 1
                && index.type() == Type.I8_VECTOR
                && target.looksUpBytes(lanes)) {
            return new LaneOp.LookUp(plane, gather.type());
        }
        int usual = Math.min(plane.type().width(), usualValues(index));
        // Entries of four bytes cost double, as a register has half as many lanes for them.
        if (plane instanceof PlaneRef.Table
                && plane.type().height() == 1
                && plane.type().width() <= 1 << Short.SIZE
                && usual * bytes * Math.ceilDiv(bytes, Short.BYTES) <= target.permutedBytes(lanes)) {
            return new LaneOp.Permute(plane, gather.type(), usual);
        }
        boolean words = target.gathersQuickly(lanes)
                ? gather.type() == Type.I32_VECTOR && (bytes == Integer.BYTES || plane instanceof PlaneRef.Table)
                : target.gathersWords(lanes)
                        && bytes == Integer.BYTES
                        && plane.type().height() == 1;
        return words ? new LaneOp.GatherWords(plane) : gather;
    }

    /** A sample of 10 bits may hold any 16, but hardly ever does. */
    private static int usualValues(Value integer) {
        return switch (integer.definition() instanceof Inst inst ? inst.op() : null) {
            case LaneOp.Resize _ -> usualValues(integer.operand(0));
            case LaneOp.Load load -> 1 << Math.min(load.plane().type().sample().bits(), Short.SIZE);
            case null, default -> Integer.MAX_VALUE;
        };
    }

    private boolean isFar(PlaneRef plane) {
        return target.prefetches() && heldBytes(plane) >= FAR_BYTES;
    }

    /** Lanes that lie in different rows are gathered from the start of the plane. */
    private static boolean crossesRows(Inst read) {
        return read.operands().getLast().type() == Type.I32_VECTOR
                && read.operand(0).operand(0).isConstant();
    }

    /** No prefetcher of the CPU follows a warp across rows. The rows further down will mostly read further down too. */
    private void prefetchBelow(PlaneRef plane, List<Value> place) {
        for (int lane = 0;
                lane < lanes;
                lane += CACHE_LINE / 2 / plane.type().sample().bytes()) {
            b.emit(new LaneOp.PrefetchBelow(plane, lane, ROWS_AHEAD), place);
        }
    }

    /** The CPU's own prefetcher stops at the end of each page. It does not follow a row backwards either. */
    private void prefetch(LaneOp.Load load, Value address) {
        PlaneRef plane = load.plane();
        int first = Collections.min(load.offsets()) * plane.type().sample().bytes();
        int bytes =
                (Collections.max(load.offsets()) + 1) * plane.type().sample().bytes() - first;
        // At an edge a window is a copy, which says nothing of where the row is.
        Value place = address.definition() instanceof Inst window && window.op() instanceof LaneOp.Window
                ? b.emit(new LaneOp.Advance(plane), window.operands()).getFirst()
                : address;
        if (target.hasDistantCache()) {
            b.perform(new LaneOp.Prefetch(plane, Way.PAGES, Integer.highestOneBit(2 * bytes - 1)), place);
        } else if (load.offsets().getLast() < load.offsets().getFirst()) {
            prefetchLines(plane, Way.MIRRORED, first, bytes, place);
        } else {
            prefetchLines(plane, Way.AHEAD, first + PREFETCH_DISTANCE, bytes, place);
        }
    }

    private void prefetchLines(PlaneRef plane, Way way, int distance, int bytes, Value address) {
        for (int at = 0; at < bytes; at += CACHE_LINE) {
            b.perform(new LaneOp.Prefetch(plane, way, distance + at), address);
        }
    }

    private boolean streams(PlaneRef plane) {
        long least = !(plane instanceof PlaneRef.Output)
                ? 2 * UNCACHED_BYTES
                : target.hasDistantCache() ? UNCACHED_BYTES_IF_DISTANT : UNCACHED_BYTES;
        return target.streams() && lanes * plane.type().sample().bytes() >= CACHE_LINE && heldBytes(plane) >= least;
    }

    private static long heldBytes(PlaneRef plane) {
        PlaneType type = Sides.likely(plane);
        return (long) type.rowBytes() * (plane instanceof PlaneRef.Ring ring ? ring.rows() : type.height());
    }
}
