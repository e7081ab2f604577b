package dev.pixexpr.frontend.postfix;

import dev.pixexpr.frontend.flow.FlowGraph;
import dev.pixexpr.frontend.flow.Temp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The program's stack, at compile time. Between blocks each position lives in a cell of its own. A block loads only
 * what it uses and stores only what it changes, so a deep stack costs nothing at a label.
 */
final class OperandStack {
    private final FlowGraph graph;
    private final boolean hasMarkers;

    /** Null for an item that is in its cell. */
    private final List<@Nullable Item> items = new ArrayList<>();

    private final List<Cell> cells = new ArrayList<>();
    private final List<Integer> changed = new ArrayList<>();

    OperandStack(FlowGraph graph, boolean hasMarkers) {
        this.graph = graph;
        this.hasMarkers = hasMarkers;
    }

    int depth() {
        return items.size();
    }

    void push(Item item) {
        changed.add(items.size());
        items.add(item);
    }

    void push(Temp number) {
        push(Item.of(number));
    }

    /** Returns the item that has so many above it. */
    Item peek(int above) {
        int position = items.size() - 1 - above;
        Item item = items.get(position);
        return item != null ? item : cells.get(position).load(graph);
    }

    Item pop() {
        Item top = peek(0);
        drop(1);
        return top;
    }

    /** Takes numbers off, and returns them with the deepest first. */
    List<Temp> popNumbers(int count) {
        List<Temp> numbers = new ArrayList<>(count);
        for (int above = count - 1; above >= 0; above--) {
            numbers.add(peek(above).number());
        }
        drop(count);
        return numbers;
    }

    void drop(int count) {
        items.subList(items.size() - count, items.size()).clear();
    }

    /** Exchanges the top with the item that has so many above it. */
    void swap(int above) {
        Item top = peek(0);
        replace(0, peek(above));
        replace(above, top);
    }

    /** Puts every item in its cell, as the end of a block must. */
    void spill() {
        while (cells.size() < items.size()) {
            cells.add(Cell.create(graph, hasMarkers));
        }
        for (int position : changed) {
            Item item = position < items.size() ? items.set(position, null) : null;
            if (item != null) {
                cells.get(position).store(graph, item);
            }
        }
        changed.clear();
    }

    private void replace(int above, Item item) {
        changed.add(items.size() - 1 - above);
        items.set(changed.getLast(), item);
    }
}
