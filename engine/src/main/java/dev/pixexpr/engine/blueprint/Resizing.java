package dev.pixexpr.engine.blueprint;

import dev.pixexpr.CompileException;
import dev.pixexpr.Outline;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Sides;
import dev.pixexpr.optimizer.direct.Effort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A description as an instance of a general one, whose sides are {@linkplain Sides stand-ins}. That is translated and
 * compiled once, so a further size costs no front end and no pass.
 *
 * @param key the general description
 * @param general its blueprint
 * @param sides the values that make it the description at hand
 */
public record Resizing(SpecKey key, Blueprint general, Sides sides) {
    private static final int REMEMBERED = 256;

    /** Up to this work, a frame loses only some milliseconds on general code. */
    private static final double BRIEF_WORK = 2e9;

    /**
     * By the hash of a general description: the inputs with which it came first, or none once it has proved to serve no
     * size. A collision only loses some time.
     */
    private static final SequencedMap<Integer, List<FrameType>> FIRST_INPUTS = new LinkedHashMap<>();

    /**
     * Returns null for a description whose meaning turns on its sizes, and for the first size that it has if that is to get
     * code of its own at once.
     *
     * @param ampleWidth as {@link Sides#generalize} takes it
     * @param eager whether even the first size starts on general code, if a frame is brief. That code then serves the next
     *     size too, in this process or from the disk in another
     */
    public static @Nullable Resizing of(SpecKey exact, int ampleWidth, boolean eager) {
        List<FrameType> inputs = exact.spec().inputs();
        if (!(Sides.standingFor(inputs, ampleWidth) instanceof Sides sides)) {
            return null;
        }
        SpecKey key = new SpecKey(exact.spec().withInputs(sides.inverse().apply(inputs)), exact.macroOrder());
        List<FrameType> first = remember(key, known -> known == null ? inputs : known);
        if (first.isEmpty() || (first.equals(inputs) && !(eager && isBrief(Blueprint.of(exact))))) {
            return null;
        }
        if (general(key, sides) instanceof Blueprint general) {
            return new Resizing(key, general, sides);
        }
        var _ = remember(key, _ -> List.of());
        return null;
    }

    /** The front end stops where it meets a size, as a macro might otherwise repeat its text 16,000 times. */
    private static @Nullable Blueprint general(SpecKey key, Sides sides) {
        try {
            Blueprint general = Blueprint.of(key, new Watch.AnySize());
            boolean serves = !general.knowsSizes()
                    && general.parts().stream()
                            .allMatch(part -> sides.covers(part.segment().program()));
            return serves ? general : null;
        } catch (CompileException _) {
            // The real sizes may be right, and if not, they belong in the message.
            return null;
        }
    }

    /** It is translated a second time, so it must be small too. */
    private static boolean isBrief(Blueprint exact) {
        return !exact.knowsSizes()
                && exact.outline().work() <= BRIEF_WORK
                && exact.parts().stream()
                        .allMatch(part -> Effort.isQuick(part.segment().program()));
    }

    private static List<FrameType> remember(SpecKey key, Function<@Nullable List<FrameType>, List<FrameType>> update) {
        int hash = key.hashCode();
        synchronized (FIRST_INPUTS) {
            List<FrameType> first = update.apply(FIRST_INPUTS.get(hash));
            FIRST_INPUTS.putLast(hash, first);
            if (FIRST_INPUTS.size() > REMEMBERED) {
                FIRST_INPUTS.pollFirstEntry();
            }
            return first;
        }
    }

    /** Returns the general blueprint with the outline of the description at hand. */
    public Blueprint blueprint() {
        Outline outline = general.outline();
        List<Outline.Output> outputs = outline.outputs().stream()
                .map(output -> new Outline.Output(
                        output.name(),
                        sides.apply(output.type()),
                        output.origin(),
                        output.changedProperties(),
                        output.copies()))
                .toList();
        double share = area(outputs.getFirst()) / area(outline.outputs().getFirst());
        return new Blueprint(
                new Outline(outline.inputs(), outputs, outline.warnings(), outline.work() * share),
                general.parts(),
                general.neededProperties(),
                false,
                sides);
    }

    private static double area(Outline.Output output) {
        return (double) output.type().width() * output.type().height();
    }
}
