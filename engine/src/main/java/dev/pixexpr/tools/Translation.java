package dev.pixexpr.tools;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.ir.Access;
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
        return switch (spec.syntax()) {
            case POSTFIX, INFIX -> FrontendBridge.translate(spec);
            case IR -> new Translation(parse(spec), List.of(), List.of());
        };
    }

    private static Program parse(FilterSpec spec) {
        if (spec.sources().size() != 1) {
            throw badIr("IR is one text for all planes, not " + spec.sources().size());
        }
        Program program;
        try {
            program = Program.parse(spec.sources().getFirst().text());
        } catch (IllegalArgumentException e) {
            throw badIr(spec.sources().getFirst().name() + ": " + e.getMessage());
        }
        if (!program.inputs().equals(spec.inputs())) {
            throw badIr("the IR is for the inputs " + program.inputs() + ", not " + spec.inputs());
        }
        if (spec.format() != null && !program.output().format().equals(spec.format())) {
            throw badIr("the IR makes " + program.output().format() + ", not " + spec.format());
        }
        for (Access.Parameter parameter : program.ops(Access.Parameter.class)) {
            if (!spec.parameters().containsKey(parameter.name())) {
                throw badIr("the IR reads the parameter `" + parameter.name() + "`, which is not declared");
            }
        }
        return program;
    }

    private static CompileException badIr(String message) {
        return new CompileException(
                List.of(new Diagnostic(Diagnostic.Severity.ERROR, "ir", message, null, "error[ir]: " + message)));
    }
}
