package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One way in to several entries: an edge stores the number of its entry, and a balanced tree of tests goes there. */
final class Dispatch {
    private final Slot selector;
    private final Map<Node, Integer> numbers = new HashMap<>();
    private final List<Node> tests = new ArrayList<>();
    private final Node root;

    Dispatch(FlowGraph graph, List<Node> entries) {
        selector = graph.newSlot(Type.I32);
        entries.forEach(entry -> numbers.put(entry, numbers.size()));
        root = choose(entries, 0, entries.size());
    }

    /** Returns the first test, or the entry if there is only one. */
    Node root() {
        return root;
    }

    List<Node> tests() {
        return tests;
    }

    boolean serves(Node node) {
        return numbers.containsKey(node);
    }

    /** Returns a new node that selects an entry and goes on at {@code next}, which must lead to the root. */
    Node select(Node entry, Node next) {
        Integer number = numbers.get(entry);
        if (number == null) {
            throw new IllegalArgumentException("the node is no entry");
        }
        return tests.isEmpty() ? Node.before(next) : Node.before(next, new Step.Store(selector, Temp.ofInt(number)));
    }

    private Node choose(List<Node> entries, int from, int to) {
        if (to - from == 1) {
            return entries.get(from);
        }
        int middle = (from + to) >>> 1;
        Temp selected = new Temp(Type.I32, null);
        Temp isLow = new Temp(Type.BOOL, null);
        Step compare = new Step.Compute(
                (b, v) -> List.of(b.apply(Basic.ILT, v)), List.of(selected, Temp.ofInt(middle)), List.of(isLow));
        Node test = new Node(List.of(new Step.Load(selector, selected), compare), isLow);
        test.successors = new Node[] {choose(entries, from, middle), choose(entries, middle, to)};
        tests.add(test);
        return test;
    }
}
