package dev.pixexpr.engine.blueprint;

import dev.pixexpr.CompileException;
import dev.pixexpr.Outline;
import dev.pixexpr.Spec;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.frontend.lower.NeededProperty;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Sides;
import dev.pixexpr.ir.link.PlaneCopies;
import dev.pixexpr.ir.link.Segment;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.SortedSet;

/**
 * A description that has been checked and linked, and lacks only a backend's code.
 *
 * @param parts in the order in which they run; the last makes the outputs
 * @param neededProperties by the number of the input that should have them
 * @param knowsSizes whether a size has gone into its programs other than as a side
 * @param sides the values of the sides in its programs; its outline has those already
 */
public record Blueprint(
        Outline outline, List<Part> parts, List<NeededProperty> neededProperties, boolean knowsSizes, Sides sides) {
    private static final int CACHED = 64;

    /** The most recently used. A huge program takes much memory, so the garbage collector may have any. */
    private static final SequencedMap<SpecKey, SoftReference<Blueprint>> RECENT =
            new LinkedHashMap<>(CACHED, 0.75f, true);

    /**
     * One program of a description.
     *
     * @param copies its planes that are only copied, and the rest, which is what a backend gets
     * @param frameOffsets those at which it needs each of its inputs
     */
    public record Part(Segment segment, PlaneCopies copies, List<SortedSet<Integer>> frameOffsets) {}

    /** Returns what a backend gets of a part. */
    public Program program(int part) {
        return parts.get(part).copies().rest();
    }

    /**
     * Returns the blueprint of a description, which is quick for a recent one.
     *
     * @throws CompileException if it is wrong
     */
    public static Blueprint of(Spec spec) {
        return of(SpecKey.of(spec));
    }

    /** As {@link #of(Spec)}, for a caller that has the key. */
    public static Blueprint of(SpecKey key) {
        return of(key, Watch.NOTHING);
    }

    /** The watch must leave the programs as they are. */
    static Blueprint of(SpecKey key, Watch watch) {
        synchronized (RECENT) {
            if (RECENT.get(key) instanceof SoftReference<Blueprint> held && held.get() instanceof Blueprint recent) {
                return recent;
            }
        }
        Blueprint blueprint = of(Composition.translate(key.spec(), watch));
        synchronized (RECENT) {
            RECENT.put(key, new SoftReference<>(blueprint));
            if (RECENT.size() > CACHED) {
                RECENT.pollFirstEntry();
            }
        }
        return blueprint;
    }

    static Blueprint of(Translation translation) {
        List<Part> parts = Segment.link(translation.graph()).stream()
                .map(segment -> new Part(segment, PlaneCopies.of(segment.program()), segment.frameOffsets()))
                .toList();
        Survey survey = new Survey(translation, parts);
        return new Blueprint(
                survey.outline(), parts, survey.neededProperties(), translation.knowsSizes(), Sides.STATED);
    }
}
