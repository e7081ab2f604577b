package dev.pixexpr.frontend.postfix;

import dev.pixexpr.frontend.flow.FlowGraph;
import dev.pixexpr.frontend.flow.Slot;
import dev.pixexpr.ir.Type;
import org.jspecify.annotations.Nullable;

/** The slots that hold an {@link Item}. In a pass without {@code ^exit^} there is none for the marker. */
record Cell(Slot number, @Nullable Slot isMarker) {
    static Cell create(FlowGraph graph, boolean hasMarkers) {
        return new Cell(graph.newSlot(Type.F32), hasMarkers ? graph.newSlot(Type.BOOL) : null);
    }

    Item load(FlowGraph graph) {
        return isMarker == null ? Item.of(graph.load(number)) : new Item(graph.load(number), graph.load(isMarker));
    }

    void store(FlowGraph graph, Item item) {
        graph.store(number, item.number());
        if (isMarker != null) {
            graph.store(isMarker, item.isMarker());
        }
    }
}
