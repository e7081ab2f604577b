package dev.pixexpr.tools;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.ir.Program;
import java.util.List;

/**
 * What the front end makes of a description.
 *
 * @param program the IR, not optimised
 * @param warnings those that the text shows
 * @param neededProperties the properties that the program reads without testing for them
 */
public record Translation(Program program, List<Diagnostic> warnings, List<NeededProperty> neededProperties) {
    /**
     * A property whose absence deserves a warning.
     *
     * @param input the input that should have it
     * @param name its name
     * @param warning what to say, the first time that it is missing
     */
    public record NeededProperty(int input, String name, Diagnostic warning) {}

    /**
     * Checks and translates a description, without loading any backend.
     *
     * @throws CompileException if it is wrong
     */
    public static Translation of(FilterSpec spec) {
        return FrontendBridge.translate(spec);
    }
}
