package dev.pixexpr.frontend.infix.text;

import dev.pixexpr.ir.Builder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * A stack of work that stands in for recursion, so that the depth of a program costs heap and not thread stack. A task
 * does what it can at once, and ends by scheduling the rest.
 */
public final class Tasks {
    private final Deque<Runnable> pending = new ArrayDeque<>();

    /** Schedules steps to run in order, each with all that it schedules, before anything scheduled earlier. */
    public void next(Runnable... steps) {
        next(List.of(steps));
    }

    /** Schedules a step for each item, as {@link #next(Runnable...)} does. */
    public <T> void forEach(List<T> items, Consumer<T> step) {
        for (T item : items.reversed()) {
            pending.push(() -> step.accept(item));
        }
    }

    /** As {@link #next(Runnable...)}. */
    public void next(List<Runnable> steps) {
        for (int i = steps.size() - 1; i >= 0; i--) {
            pending.push(steps.get(i));
        }
    }

    /** Runs a task and all that follows from it. If one throws, the rest are dropped. */
    public void run(Runnable first) {
        try {
            for (Runnable task = first; task != null; task = pending.poll()) {
                Builder.stopIfInterrupted();
                task.run();
            }
        } finally {
            pending.clear();
        }
    }
}
