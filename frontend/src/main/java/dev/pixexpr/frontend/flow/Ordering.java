package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Builder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Ranks the nodes of a graph and finds their dominators, by Lengauer and Tarjan's simple method, without recursion. */
final class Ordering {
    private static final int NONE = -1;

    private final Object search = new Object();
    private final List<Vertex> preorder = new ArrayList<>();
    private final List<Vertex> postorder = new ArrayList<>();

    /** This and the other arrays go by the place in preorder. */
    private final int[] semi;

    private final int[] ancestor;
    private final int[] best;
    private final int[] path;

    private Ordering(Vertex entry) {
        search(entry);
        int count = preorder.size();
        semi = new int[count];
        Arrays.setAll(semi, i -> i);
        best = semi.clone();
        path = new int[count];
        ancestor = new int[count];
        Arrays.fill(ancestor, NONE);
    }

    /** Returns the nodes that the entry reaches, by rank, with their predecessors and dominators set. */
    static List<Vertex> of(Vertex entry) {
        Ordering ordering = new Ordering(entry);
        ordering.findDominators();
        List<Vertex> ranked = new ArrayList<>(ordering.postorder.reversed());
        for (int rank = 0; rank < ranked.size(); rank++) {
            ranked.get(rank).rank = rank;
        }
        return ranked;
    }

    /** Leaves each node's parent in the search as its first predecessor. Meanwhile ranks count the edges to follow. */
    private void search(Vertex entry) {
        List<Vertex> open = new ArrayList<>();
        discover(entry, open);
        while (!open.isEmpty()) {
            Builder.stopIfInterrupted();

            Vertex node = open.getLast();
            if (node.rank == 0) {
                postorder.add(open.removeLast());
                continue;
            }
            Vertex next = node.successors[--node.rank];
            if (next.mark != search) {
                discover(next, open);
            }
            next.predecessors.add(node);
        }
    }

    private void discover(Vertex node, List<Vertex> open) {
        node.mark = search;
        preorder.add(node);
        open.add(node);
        node.predecessors.clear();
        node.rank = node.successors.length;
    }

    private void findDominators() {
        int count = preorder.size();
        for (int number = 0; number < count; number++) {
            preorder.get(number).rank = number;
        }
        int[] dominator = new int[count];
        int[] bucket = new int[count];
        int[] nextInBucket = new int[count];
        Arrays.fill(bucket, NONE);
        for (int node = count - 1; node > 0; node--) {
            Builder.stopIfInterrupted();

            List<Vertex> predecessors = preorder.get(node).predecessors;
            for (Vertex predecessor : predecessors) {
                semi[node] = Math.min(semi[node], semi[lowest(predecessor.rank)]);
            }
            nextInBucket[node] = bucket[semi[node]];
            bucket[semi[node]] = node;
            int parent = predecessors.getFirst().rank;
            ancestor[node] = parent;
            for (int waiting = bucket[parent]; waiting != NONE; waiting = nextInBucket[waiting]) {
                int lowest = lowest(waiting);
                dominator[waiting] = semi[lowest] < semi[waiting] ? lowest : parent;
            }
            bucket[parent] = NONE;
        }
        for (int node = 1; node < count; node++) {
            if (dominator[node] != semi[node]) {
                dominator[node] = dominator[dominator[node]];
            }
            preorder.get(node).dominator = preorder.get(dominator[node]);
        }
    }

    /** Returns the node with the lowest semidominator on the linked path above one, and shortens that path. */
    private int lowest(int node) {
        int length = 0;
        for (int at = node; ancestor[at] != NONE && ancestor[ancestor[at]] != NONE; at = ancestor[at]) {
            path[length++] = at;
        }
        while (length > 0) {
            int at = path[--length];
            if (semi[best[ancestor[at]]] < semi[best[at]]) {
                best[at] = best[ancestor[at]];
            }
            ancestor[at] = ancestor[ancestor[at]];
        }
        return best[node];
    }
}
