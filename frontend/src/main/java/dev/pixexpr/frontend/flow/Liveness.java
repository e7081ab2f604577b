package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Builder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Tells where a slot may still be read, in one walk over structured code. A read keeps its slot alive from the last
 * store that every path passes, and through each loop around it that this store is outside of. That errs only toward
 * alive, and takes no set of slots for each place.
 */
final class Liveness {
    private record Interval(int from, int to) {}

    /** A loop that the walk is in, with the slots that it reads from outside or from an earlier round. */
    private record OpenLoop(int start, Set<Slot> needed) {}

    /** For each slot that is read, intervals that ascend and do not touch. */
    private final Map<Slot, List<Interval>> alive = new HashMap<>();

    private final Scoped<Integer> lastStores;
    private final List<OpenLoop> loops = new ArrayList<>();
    private int position;

    Liveness(List<Construct> code, int slotCount) {
        lastStores = new Scoped<>(slotCount);
        walk(code);
    }

    boolean isAlive(Slot slot, Construct.Join join) {
        List<Interval> intervals = alive.getOrDefault(slot, List.of());
        int low = 0;
        int high = intervals.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (intervals.get(middle).to() < join.position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < intervals.size() && intervals.get(low).from() <= join.position;
    }

    private void walk(List<Construct> code) {
        for (Construct shape : code) {
            switch (shape) {
                case Construct.Run run -> run.steps().forEach(this::step);
                case Construct.Raise _ -> {}
                case Construct.Choice choice -> choice(choice);
                case Construct.Repeat repeat -> repeat(repeat);
            }
        }
    }

    private void step(BlockStep step) {
        Builder.stopIfInterrupted();
        position++;
        if (step instanceof BlockStep.Store store) {
            lastStores.set(store.slot(), position);
        } else if (step instanceof BlockStep.Load load) {
            int stored = Objects.requireNonNullElse(lastStores.get(load.slot()), 0);
            keepAlive(load.slot(), stored);
            for (OpenLoop loop : loops) {
                if (loop.start() > stored) {
                    loop.needed().add(load.slot());
                    break;
                }
            }
        }
    }

    private void choice(Construct.Choice choice) {
        int start = ++position;
        List<Slot> then = region(choice.then());
        List<Slot> otherwise = region(choice.otherwise());
        if (!then.isEmpty() && !otherwise.isEmpty()) {
            Set<Slot> inFirst = new HashSet<>(then);
            otherwise.stream().filter(inFirst::remove).forEach(slot -> lastStores.set(slot, start));
        }
        choice.end().position = ++position;
    }

    private void repeat(Construct.Repeat repeat) {
        OpenLoop loop = new OpenLoop(++position, new HashSet<>());
        repeat.start().position = loop.start();
        loops.add(loop);
        walk(repeat.head());
        var _ = region(repeat.tail());
        loops.removeLast();
        loop.needed().forEach(slot -> keepAlive(slot, loop.start()));
        repeat.end().position = ++position;
    }

    /** Walks code that may be skipped, and returns the slots that it is sure to store. */
    private List<Slot> region(List<Construct> code) {
        int mark = lastStores.mark();
        walk(code);
        return lastStores.undo(mark);
    }

    private void keepAlive(Slot slot, int since) {
        List<Interval> intervals = alive.computeIfAbsent(slot, _ -> new ArrayList<>(1));
        int from = since;
        while (!intervals.isEmpty() && intervals.getLast().to() >= from) {
            from = Math.min(from, intervals.removeLast().from());
        }
        intervals.add(new Interval(from, position));
    }
}
