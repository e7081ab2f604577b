package dev.pixexpr.frontend.infix;

import dev.pixexpr.frontend.lower.Target;
import dev.pixexpr.frontend.text.Diagnostic;
import dev.pixexpr.frontend.text.Source;

/** The infix syntax. */
public final class Infix {
    private Infix() {}

    /** Lowers every stage of a text that is not empty. */
    public static void lower(Source source, Target target) {
        throw target.diagnostics().fatal(Diagnostic.error("syntax", null, "infix is not available yet"));
    }

    /** Returns a text with its directives carried out and its macros expanded. */
    public static String preprocess(Source source, Target target) {
        throw target.diagnostics().fatal(Diagnostic.error("syntax", null, "infix is not available yet"));
    }
}
