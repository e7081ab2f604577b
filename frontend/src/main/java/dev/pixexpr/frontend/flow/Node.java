package dev.pixexpr.frontend.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block in a working copy of the graph, which analyses mark and rewire. Nodes are compared by identity. */
final class Node {
    final List<Step> steps;
    final @Nullable Temp condition;

    /** None at the end of the program, one after a jump, or the targets for true and false. */
    Node[] successors = {};

    /** This and the next two are set by {@link Ordering}. */
    final List<Node> predecessors = new ArrayList<>(2);

    /** The place in reverse postorder. */
    int rank;

    /** The immediate dominator; the entry is its own. */
    Node dominator = this;

    /** The innermost loop around it, if any, once {@link LoopFinder} has run. */
    @Nullable
    Loop loop;

    Node(List<Step> steps, @Nullable Temp condition) {
        this.steps = steps;
        this.condition = condition;
    }

    /** Returns a node that runs some steps and goes on at another. */
    static Node before(Node next, Step... steps) {
        Node node = new Node(List.of(steps), null);
        node.successors = new Node[] {next};
        return node;
    }

    /** Returns a copy of each block, by its id. With {@code decided}, a branch that can go only one way is a jump. */
    static List<Node> copy(List<Block> blocks, boolean decided) {
        List<Node> nodes = new ArrayList<>(blocks.size());
        blocks.forEach(block -> nodes.add(new Node(block.steps, block.condition)));
        for (Block block : blocks) {
            Block[] targets = decided ? block.possibleSuccessors() : block.successors;
            Node[] successors = new Node[targets.length];
            for (int i = 0; i < targets.length; i++) {
                successors[i] = nodes.get(targets[i].id);
            }
            nodes.get(block.id).successors = successors;
        }
        return nodes;
    }
}
