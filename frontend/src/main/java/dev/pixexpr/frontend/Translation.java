package dev.pixexpr.frontend;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.frontend.lower.NeededProperty;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.ir.StageGraph;
import java.util.List;

/**
 * What the front end makes of a description.
 *
 * @param graph the stages, not optimised; a plain program is one stage
 * @param warnings those that the text shows, in its order
 * @param neededProperties the properties that the programs read without testing for them
 * @param familyMismatches an error for each clip that is read plane by plane although it is RGB beside YUV, or YUV beside RGB. The
 *     language allows that; a host that knows what the planes mean may refuse it
 * @param knowsSizes whether the size of an input has had a say other than as a side in the IR, as through {@code __WIDTH__}. If not,
 *     the graph holds for any shorter sides that are equal where these are
 */
public record Translation(
        StageGraph graph,
        List<Diagnostic> warnings,
        List<NeededProperty> neededProperties,
        List<Diagnostic> familyMismatches,
        boolean knowsSizes) {
    /**
     * Checks and translates a description, without loading any backend.
     *
     * @throws CompileException if it is wrong
     */
    public static Translation of(FilterSpec spec) {
        return of(spec, Watch.NOTHING);
    }

    /** As {@link #of(FilterSpec)}, with programs that show how they run. */
    public static Translation of(FilterSpec spec, Watch watch) {
        return Frontend.translate(spec, watch);
    }
}
