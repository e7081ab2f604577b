package dev.pixexpr.frontend.api;

import dev.pixexpr.frontend.text.Source;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a program compiles to. Nothing is checked here: whatever is wrong becomes a diagnostic.
 *
 * @param sources one text a plane, where the last serves the remaining planes; a single one in frame mode
 * @param syntax how the texts are written
 * @param mode how often they run
 * @param boundary what lies outside a plane
 * @param inputs the type of each input
 * @param format the format of the output, or null for that of the first input
 * @param macros names and bodies that infix programs start with
 * @param parameters the names of the parameters that programs may read
 * @param maxSteps the step limit, or null for the language's own
 */
public record Request(
        List<Source> sources,
        Syntax syntax,
        Mode mode,
        Boundary boundary,
        List<FrameType> inputs,
        @Nullable Format format,
        Map<String, String> macros,
        Set<String> parameters,
        @Nullable Integer maxSteps) {
    private static final int PIXEL_STEPS = 1 << 20;
    private static final int FRAME_STEPS = 1 << 24;
    private static final int FRAME_STEPS_PER_SAMPLE = 256;

    /** Returns the type of the output. There must be an input. */
    public FrameType output() {
        FrameType first = inputs.getFirst();
        return format == null ? first : new FrameType(format, first.width(), first.height());
    }

    /** Returns how many steps one run may take in that mode. There must be an input. */
    public int stepLimit(Mode run) {
        if (maxSteps != null) {
            return maxSteps;
        }
        if (run == Mode.PIXEL) {
            return PIXEL_STEPS;
        }
        FrameType first = inputs.getFirst();
        long samples = 0;
        for (int plane = 0; plane < first.format().planeCount(); plane++) {
            samples += (long) first.plane(plane).width() * first.plane(plane).height();
        }
        return Math.clamp(samples * FRAME_STEPS_PER_SAMPLE, FRAME_STEPS, Integer.MAX_VALUE);
    }
}
