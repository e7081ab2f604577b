package dev.pixexpr.vapoursynth;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Outline;
import dev.pixexpr.Spec;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A description that has been checked, and its filter once that is wanted. Recent ones are remembered, because
 * {@code FrameEval} makes the same calls for every frame, long before Java has compiled the engine's own caches.
 */
final class Recipe {
    private static final int REMEMBERED = 32;
    private static final SequencedMap<Object, Recipe> RECENT = new LinkedHashMap<>();

    private final Spec spec;
    private final Target target;
    private final boolean warns;
    private final Outline outline;
    private volatile @Nullable Filter filter;
    private volatile boolean repeated;

    /** The plans that use it, and one more while it is remembered. {@link Instances#LOCK} guards it. */
    private int users;

    /**
     * Checks the description.
     *
     * @param warns whether the programs' warnings are wanted
     * @throws dev.pixexpr.CompileException if it is wrong
     */
    Recipe(Spec spec, Target target, boolean warns) {
        this.spec = spec;
        this.target = target;
        this.warns = warns;
        outline = Engine.auto().check(spec);
    }

    /** Returns the recipe that was last made for an equal key, or a new one. */
    static Recipe recall(Object key, Supplier<Recipe> maker) {
        synchronized (Instances.LOCK) {
            if (RECENT.remove(key) instanceof Recipe known) {
                RECENT.put(key, known);
                known.repeated = true;
                return known;
            }
        }
        Recipe made = maker.get();
        synchronized (Instances.LOCK) {
            made.retain();
            if (RECENT.put(key, made) instanceof Recipe rival) {
                rival.release();
            } else if (RECENT.size() > REMEMBERED) {
                RECENT.pollFirstEntry().getValue().release();
            }
        }
        return made;
    }

    Spec spec() {
        return spec;
    }

    Target target() {
        return target;
    }

    boolean warns() {
        return warns;
    }

    boolean isRepeated() {
        return repeated;
    }

    Outline outline() {
        return outline;
    }

    /** Returns the filter, which the first caller compiles. Only a user may ask. */
    Filter filter() {
        if (filter instanceof Filter ready) {
            return ready;
        }
        synchronized (this) {
            Filter compiled = filter instanceof Filter ready ? ready : target.compile(spec, warns);
            filter = compiled;
            return compiled;
        }
    }

    void retain() {
        users++;
    }

    void release() {
        if (--users == 0 && filter instanceof Filter unused) {
            filter = null;
            unused.close();
        }
    }
}
