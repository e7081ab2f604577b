package dev.pixexpr.frontend.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value for each slot, with changes that can be taken back at the end of a region. */
final class Scoped<T> {
    private record Change<T>(Slot slot, @Nullable T before) {}

    private final List<@Nullable T> values;
    private final List<Change<T>> changes = new ArrayList<>();

    Scoped(int slotCount) {
        values = new ArrayList<@Nullable T>(Collections.<@Nullable T>nCopies(slotCount, null));
    }

    @Nullable
    T get(Slot slot) {
        return values.get(slot.id);
    }

    void set(Slot slot, T value) {
        changes.add(new Change<>(slot, values.set(slot.id, value)));
    }

    /** Returns a mark for {@link #undo}. */
    int mark() {
        return changes.size();
    }

    /** Takes back what has been set since a mark, and returns those slots. */
    List<Slot> undo(int mark) {
        List<Slot> slots = new ArrayList<>(changes.size() - mark);
        while (changes.size() > mark) {
            Change<T> change = changes.removeLast();
            values.set(change.slot().id, change.before());
            slots.add(change.slot());
        }
        return slots;
    }
}
