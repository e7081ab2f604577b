package dev.pixexpr;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning, for the author of a program.
 *
 * @param severity whether it stops compilation
 * @param code its kind, such as {@code stack-underflow}, for tools to match
 * @param message one sentence
 * @param position where it is, or null if it is about no one place in the text
 * @param report all of this as a compiler prints it, with the line of the program and a caret, and no final newline
 */
public record Diagnostic(
        Severity severity,
        String code,
        String message,
        @Nullable Position position,
        String report) implements Serializable {
    /** Whether a diagnostic stops compilation. */
    public enum Severity {
        /** It does. */
        ERROR,
        /** It changes no result. */
        WARNING
    }

    /** Returns the report. */
    @Override
    public String toString() {
        return report;
    }
}
