package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Builder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Finds the required slots that some path leaves unassigned. A store that dominates a requirement settles it, which
 * covers nearly all. The others are traced backward, 64 slots at a time, only as far as their stores.
 */
final class DefiniteAssignment {
    /** How many nodes the tracing may visit in all: a second or two. */
    private static final int VISITS = 1 << 26;

    /** A requirement that no store dominates. */
    private record Doubt(Vertex node, Runnable report) {}

    private final List<Vertex> nodes;
    private final Map<Slot, List<Doubt>> doubts = new LinkedHashMap<>();
    private final Map<Slot, List<Vertex>> stores = new HashMap<>();

    /** By rank, a bit for each slot of the batch that the node stores, and that is needed at its start. */
    private final long[] stored;

    private final long[] needed;
    private int visits;

    private DefiniteAssignment(List<Vertex> nodes) {
        this.nodes = nodes;
        stored = new long[nodes.size()];
        needed = new long[nodes.size()];
    }

    static void check(FlowGraph graph, int limit) {
        Vertex entry = Vertex.before(Vertex.copy(graph.blocks(), false).getFirst());
        DefiniteAssignment analysis = new DefiniteAssignment(Ordering.of(entry));
        analysis.findDoubts(graph.slotCount());
        List<Slot> slots = List.copyOf(analysis.doubts.keySet());
        int reports = 0;
        for (int first = 0; first < slots.size(); first += Long.SIZE) {
            List<Slot> batch = slots.subList(first, Math.min(first + Long.SIZE, slots.size()));
            for (long unset = analysis.trace(batch); unset != 0; unset &= unset - 1) {
                if (reports++ == limit) {
                    return;
                }
                analysis.report(batch.get(Long.numberOfTrailingZeros(unset)));
            }
        }
    }

    /** Walks the dominator tree in preorder, where what a node dominates comes right after it. */
    private void findDoubts(int slotCount) {
        int[] sizes = new int[nodes.size()];
        Arrays.fill(sizes, 1);
        for (Vertex node : nodes.subList(1, nodes.size()).reversed()) {
            sizes[node.dominator.rank] += sizes[node.rank];
        }
        Vertex[] preorder = new Vertex[nodes.size()];
        int[] nextPlaces = new int[nodes.size()];
        for (Vertex node : nodes) {
            int place = nextPlaces[node.dominator.rank];
            preorder[place] = node;
            nextPlaces[node.dominator.rank] += sizes[node.rank];
            nextPlaces[node.rank] = place + 1;
        }
        int[] assignedUntil = new int[slotCount];
        for (int place = 0; place < preorder.length; place++) {
            Vertex node = preorder[place];
            for (BlockStep step : node.steps) {
                if (step instanceof BlockStep.Store(Slot slot, var _) && assignedUntil[slot.id] <= place) {
                    assignedUntil[slot.id] = place + sizes[node.rank];
                    stores.computeIfAbsent(slot, _ -> new ArrayList<>(1)).add(node);
                } else if (step instanceof BlockStep.Require(Slot slot, Runnable report)
                        && assignedUntil[slot.id] <= place) {
                    doubts.computeIfAbsent(slot, _ -> new ArrayList<>(1)).add(new Doubt(node, report));
                }
            }
        }
    }

    /** Returns a bit for each slot of a batch that is needed at the start of the program. */
    private long trace(List<Slot> batch) {
        PriorityQueue<Vertex> queue = new PriorityQueue<>(Comparator.comparingInt(node -> -node.rank));
        List<Vertex> touched = new ArrayList<>();
        for (int bit = 0; bit < batch.size(); bit++) {
            for (Vertex node : stores.getOrDefault(batch.get(bit), List.of())) {
                stored[node.rank] |= 1L << bit;
                touched.add(node);
            }
            for (Doubt doubt : doubts.getOrDefault(batch.get(bit), List.of())) {
                need(doubt.node(), 1L << bit, queue, touched);
            }
        }
        while (!queue.isEmpty()) {
            Builder.stopIfInterrupted();
            if (++visits > VISITS) {
                throw new TooComplexException();
            }
            Vertex node = queue.remove();
            for (Vertex earlier : node.predecessors) {
                need(earlier, needed[node.rank] & ~stored[earlier.rank], queue, touched);
            }
        }
        long unset = needed[0];
        for (Vertex node : touched) {
            stored[node.rank] = 0;
            needed[node.rank] = 0;
        }
        return unset;
    }

    private void need(Vertex node, long bits, PriorityQueue<Vertex> queue, List<Vertex> touched) {
        if ((bits & ~needed[node.rank]) != 0) {
            needed[node.rank] |= bits;
            queue.add(node);
            touched.add(node);
        }
    }

    /** Reports the first requirement that the start reaches without passing a store. */
    private void report(Slot slot) {
        Builder.stopIfInterrupted();
        boolean[] blocks = new boolean[nodes.size()];
        stores.getOrDefault(slot, List.of()).forEach(node -> blocks[node.rank] = true);
        boolean[] reached = new boolean[nodes.size()];
        List<Vertex> open = new ArrayList<>(List.of(nodes.getFirst()));
        while (!open.isEmpty()) {
            for (Vertex next : open.removeLast().successors) {
                if (!reached[next.rank] && !blocks[next.rank]) {
                    open.add(next);
                }
                reached[next.rank] = true;
            }
        }
        doubts.getOrDefault(slot, List.of()).stream()
                .filter(doubt -> reached[doubt.node().rank])
                .findFirst()
                .orElseThrow()
                .report()
                .run();
    }
}
