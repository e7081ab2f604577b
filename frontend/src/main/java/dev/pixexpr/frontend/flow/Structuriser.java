package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a reducible graph into {@link Construct}s along its dominator tree, as Ramsey's "Beyond Relooper" does, but for
 * regions that have one exit.
 *
 * <p>A node that only one edge of a branch leads to is an arm of that branch. Any other node <em>follows</em> its
 * dominator, or the loops around its dominator that it is outside of. A jump to a follower raises that node's flag and
 * runs to the end of its region. The follower tests the flag only if jumps to other places pass by, so plain
 * {@code if} and {@code while} have no flag that is ever read.
 *
 * <p>The tail of a loop starts at the first node that every round passes and that no exit comes after. Its flag is the
 * loop's condition.
 */
final class Structuriser {
    private final FlowGraph graph;
    private final Map<Vertex, List<Vertex>> afterNode = new HashMap<>();
    private final Map<NaturalLoop, List<Vertex>> afterLoop = new HashMap<>();
    private final Map<NaturalLoop, Vertex> tails = new HashMap<>();

    /** How many of the jumps written so far go to nodes that are not yet written, or to the end of the program. */
    private int openJumps;

    private Structuriser(FlowGraph graph) {
        this.graph = graph;
    }

    /** Returns the code of a graph whose loops have been found. */
    static List<Construct> run(Vertex entry, FlowGraph graph, Allowance budget) {
        Structuriser structuriser = new Structuriser(graph);
        List<Vertex> nodes = Ordering.of(entry);
        nodes.reversed().forEach(node -> noteExits(node, budget));
        nodes.subList(1, nodes.size()).forEach(structuriser::attach);
        return structuriser.sequence(entry, null, 0);
    }

    /** Must see nodes by falling rank. */
    private static void noteExits(Vertex node, Allowance budget) {
        for (Vertex next : node.successors) {
            int depth = NaturalLoop.depth(isHeader(next) && !isLatch(node) ? level(next) : next.loop);
            for (NaturalLoop loop = node.loop;
                    loop != null && loop.depth > depth && loop.exits.add(next);
                    loop = loop.parent) {
                loop.lastExit = Math.max(loop.lastExit, node.rank);
                budget.spend(1);
            }
        }
    }

    /** Must see nodes by rising rank. */
    private void attach(Vertex node) {
        Builder.stopIfInterrupted();

        NaturalLoop own = node.loop;
        if (own != null && own.header == node) {
            tails.put(own, tailOf(own));
        }
        if (isTail(node)) {
            return;
        }
        NaturalLoop left = outermostBelow(level(node), node.dominator);
        if (left != null) {
            afterLoop.computeIfAbsent(left, _ -> new ArrayList<>()).add(node);
        } else if (!isArm(node)) {
            afterNode.computeIfAbsent(node.dominator, _ -> new ArrayList<>()).add(node);
        }
    }

    private static Vertex tailOf(NaturalLoop loop) {
        Vertex tail = loop.latch;
        while (true) {
            NaturalLoop inner = outermostBelow(loop, tail.dominator);
            Vertex earlier = inner == null ? tail.dominator : inner.header;
            if (earlier == loop.header || earlier.rank <= loop.lastExit) {
                return tail;
            }
            tail = earlier;
        }
    }

    /** Writes a node and all that it dominates. {@code inside} is the loop whose head this is, if any. */
    private List<Construct> sequence(Vertex first, @Nullable NaturalLoop inside, int depth) {
        Builder.stopIfInterrupted();
        Allowance.reach(depth);
        List<Construct> code = new ArrayList<>();
        List<Vertex> waiting = new ArrayList<>();
        int before = openJumps;
        write(first, inside, code, waiting, depth);
        while (!waiting.isEmpty()) {
            Vertex node = waiting.removeLast();
            openJumps -= waysIn(node);
            if (openJumps == before) {
                write(node, null, code, waiting, depth);
            } else {
                Temp raised = test(node, code);
                code.add(
                        new Construct.Choice(raised, sequence(node, null, depth + 1), List.of(), new Construct.Join()));
            }
        }
        return code;
    }

    /** Writes a node with its arms, or the loop that it starts, and makes the followers wait. */
    private void write(
            Vertex node, @Nullable NaturalLoop inside, List<Construct> code, List<Vertex> waiting, int depth) {
        NaturalLoop loop = isHeader(node) && node.loop != inside ? node.loop : null;
        List<Vertex> followers =
                loop != null ? afterLoop.getOrDefault(loop, List.of()) : afterNode.getOrDefault(node, List.of());
        waiting.addAll(followers.reversed());
        followers.forEach(follower -> code.add(set(follower, false)));
        if (loop != null) {
            code.add(repeat(loop, depth + 1));
            return;
        }
        code.add(new Construct.Run(node.steps));
        if (node.successors.length == 2) {
            branch(node, code, depth + 1);
        } else if (!isLatch(node)) {
            openJumps++;
            if (node.successors.length == 1) {
                code.add(set(node.successors[0], true));
            }
        }
    }

    private void branch(Vertex node, List<Construct> code, int depth) {
        Temp condition = Objects.requireNonNull(node.condition);
        List<List<Construct>> arms = new ArrayList<>(2);
        for (Vertex next : node.successors) {
            if (isArm(next)) {
                arms.add(sequence(next, null, depth));
            } else {
                openJumps++;
                code.add(new Construct.Raise(flag(next), condition, arms.isEmpty()));
                arms.add(List.of());
            }
        }
        if (!arms.getFirst().isEmpty() || !arms.getLast().isEmpty()) {
            code.add(new Construct.Choice(condition, arms.getFirst(), arms.getLast(), new Construct.Join()));
        }
    }

    private Construct repeat(NaturalLoop loop, int depth) {
        Vertex tail = Objects.requireNonNull(tails.get(loop));
        // No flag is up while a loop goes on. Saying so in each round spares the loop from carrying them.
        List<Construct> head = new ArrayList<>(List.of(set(tail, false)));
        loop.exits.forEach(exit -> head.add(set(exit, false)));
        head.addAll(sequence(loop.header, loop, depth));
        Temp again = test(tail, head);
        openJumps -= waysIn(tail);
        return new Construct.Repeat(
                new Construct.Join(), head, again, sequence(tail, null, depth), new Construct.Join());
    }

    private Construct.Flag flag(Vertex node) {
        if (node.mark instanceof Construct.Flag known) {
            return known;
        }
        Construct.Flag flag = new Construct.Flag(graph.newSlot(Type.BOOL));
        node.mark = flag;
        return flag;
    }

    private Construct set(Vertex node, boolean raised) {
        return new Construct.Run(List.of(new BlockStep.Store(flag(node).slot, Temp.of(raised))));
    }

    private Temp test(Vertex node, List<Construct> code) {
        Temp raised = new Temp(Type.BOOL, null);
        flag(node).tested = true;
        code.add(new Construct.Run(List.of(new BlockStep.Load(flag(node).slot, raised))));
        return raised;
    }

    private boolean isArm(Vertex node) {
        return waysIn(node) == 1
                && node.dominator.successors.length == 2
                && node.dominator.loop == level(node)
                && !isTail(node);
    }

    private boolean isTail(Vertex node) {
        NaturalLoop level = level(node);
        return level != null && tails.get(level) == node;
    }

    /** Counts the edges to a node, but for the one that closes its loop. */
    private static int waysIn(Vertex node) {
        return node.predecessors.size() - (isHeader(node) ? 1 : 0);
    }

    private static boolean isHeader(Vertex node) {
        return node.loop != null && node.loop.header == node;
    }

    private static boolean isLatch(Vertex node) {
        return node.loop != null && node.loop.latch == node;
    }

    /** Returns the loop that a node is written in. A header stands for its whole loop, and so is outside it. */
    private static @Nullable NaturalLoop level(Vertex node) {
        return node.loop != null && node.loop.header == node ? node.loop.parent : node.loop;
    }

    /** Returns the outermost loop around a node that lies inside {@code level}, if there is one. */
    private static @Nullable NaturalLoop outermostBelow(@Nullable NaturalLoop level, Vertex node) {
        NaturalLoop found = null;
        for (NaturalLoop loop = node.loop; loop != null && loop != level; loop = loop.parent) {
            found = loop;
        }
        return found;
    }
}
