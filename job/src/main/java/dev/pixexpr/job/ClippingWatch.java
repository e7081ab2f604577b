package dev.pixexpr.job;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Inspector;
import dev.pixexpr.Losses;
import dev.pixexpr.Outline;
import dev.pixexpr.Request;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import java.io.Closeable;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Warns once where a narrower format than the input's cuts off much of the picture, since a format scales no value. It
 * looks at the first frame and then ever more rarely, which costs a long clip nothing.
 */
final class ClippingWatch implements Closeable {
    /** A sharpened edge or a highlight may well be clipped. */
    private static final double HARMLESS_SHARE = 0.05;

    private final Inspector<Losses> inspector;
    private final Outline.Output output;
    private final Consumer<String> warnings;
    private long frames;
    private boolean hasWarned;

    private ClippingWatch(Inspector<Losses> inspector, Outline.Output output, Consumer<String> warnings) {
        this.inspector = inspector;
        this.output = output;
        this.warnings = warnings;
    }

    /** Returns a watch for a filter that needs one. */
    static Optional<ClippingWatch> of(FileJob job, Filter filter, Engine engine, Consumer<String> warnings) {
        Outline.Output output = filter.outline().outputs().getFirst();
        SampleType from = filter.spec().inputs().get(output.origin()).format().sample();
        SampleType to = output.type().format().sample();
        boolean narrows = job.namesFormat() && !to.isFloat() && (from.isFloat() || from.bits() > to.bits());
        return narrows && Bands.isPerSample(job.spec())
                ? Optional.of(
                        new ClippingWatch(engine.withWarnings(_ -> {}).countLosses(filter.spec()), output, warnings))
                : Optional.empty();
    }

    void look(Request request) {
        if (hasWarned || Long.bitCount(++frames) > 1) {
            return;
        }
        FrameType type = output.type();
        double clipped = inspector.apply(request).stream()
                .filter(losses -> losses.stage().equals(output.name()))
                .mapToLong(Losses::tooHigh)
                .sum();
        double share = clipped * type.format().sample().bytes() / type.byteSize();
        if (share > HARMLESS_SHARE) {
            hasWarned = true;
            warnings.accept(Math.round(100 * share) + "% of the samples of frame " + request.frameNumber()
                    + " are too high for " + type.format()
                    + ", and are clipped; a format does not scale values, so the program has to");
        }
    }

    @Override
    public void close() {
        inspector.close();
    }
}
