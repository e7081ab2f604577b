package dev.pixexpr.frontend.flow;

import java.util.List;

/** A piece of structured code that still keeps its variables in slots. Each runs to its end. */
sealed interface Shape {
    /** Runs steps. */
    record Run(List<Step> steps) implements Shape {}

    /** Makes a flag true if a condition has that value, and else leaves it. */
    record Raise(Flag flag, Temp condition, boolean when) implements Shape {}

    /** Runs one of two arms. */
    record Choice(Temp condition, List<Shape> then, List<Shape> otherwise, Join end) implements Shape {}

    /** Runs the head and, while the condition holds after it, the tail and the head again. */
    record Repeat(Join start, List<Shape> head, Temp condition, List<Shape> tail, Join end) implements Shape {}

    /** Says that a jump to one node is under way. Most are never tested, and leave no code. */
    final class Flag {
        final Slot slot;
        boolean tested;

        Flag(Slot slot) {
            this.slot = slot;
        }
    }

    /** A place where paths meet. */
    final class Join {
        /** Set by {@link Liveness}. */
        int position;

        /** The slots that are read later and may differ between the paths; set by {@link Joins}. */
        List<Slot> slots = List.of();
    }
}
