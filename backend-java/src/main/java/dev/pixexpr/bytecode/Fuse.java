package dev.pixexpr.bytecode;

import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Rewriter;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Uses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces all vector arithmetic with {@link StripOp.Fused} loops, reordering it so that each loop is well filled. */
final class Fuse extends Rewriter {
    /** A larger kernel gets a loop for each op. Those come in few shapes, so HotSpot still has little to compile. */
    private static final int MAX_FUSED_VALUES = 4_000;

    /** How many instructions a loop may pass over in search of more work. */
    private static final int MAX_POSTPONED = 24;

    private final Uses uses;
    private final int maxPostponed;
    private final Map<List<Object>, StripOp.Fused> shapes = new HashMap<>();

    private Fuse(Kernel code) {
        super(code);
        maxPostponed = code.valueCount() <= MAX_FUSED_VALUES ? MAX_POSTPONED : 0;
        uses = new Uses(code);
    }

    static Kernel run(Kernel code) {
        return new Fuse(code).rewrite();
    }

    @Override
    protected void visitAll(Region region) {
        Deque<Inst> pending = new ArrayDeque<>(region.insts());
        while (!pending.isEmpty()) {
            if (pending.getFirst().op() instanceof Control) {
                copy(pending.removeFirst());
            } else {
                fillLoop(pending);
            }
        }
    }

    /** Builds one loop. Each instruction on the way joins it, goes before it, or is postponed until after it. */
    private void fillLoop(Deque<Inst> pending) {
        LoopBody loop = new LoopBody(uses);
        List<Inst> postponed = new ArrayList<>();
        Set<Value> late = new HashSet<>();
        boolean effectIsLate = false;
        do {
            Inst inst = pending.removeFirst();
            boolean hasEffect = inst.effect() != Op.Effect.NONE;
            boolean isReady = !(hasEffect && effectIsLate);
            boolean needsLoop = false;
            for (Value operand : inst.operands()) {
                isReady &= !late.contains(operand);
                needsLoop |= loop.defines(operand);
            }
            boolean isArithmetic = LoopBody.isArithmetic(inst);
            if (isReady && !isArithmetic && !needsLoop) {
                copy(inst);
            } else if (!(isReady && isArithmetic && loop.add(inst))) {
                postponed.add(inst);
                late.addAll(inst.results());
                effectIsLate |= hasEffect;
            }
        } while (postponed.size() < maxPostponed
                && !pending.isEmpty()
                && !(pending.getFirst().op() instanceof Control));
        if (!loop.isEmpty()) {
            set(loop.outputs(), b.emit(shapes.computeIfAbsent(loop.shape(), _ -> loop.op()), get(loop.operands())));
        }
        postponed.reversed().forEach(pending::addFirst);
    }
}
