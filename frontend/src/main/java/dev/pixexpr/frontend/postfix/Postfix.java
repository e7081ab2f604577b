package dev.pixexpr.frontend.postfix;

import dev.pixexpr.frontend.lower.Target;
import dev.pixexpr.frontend.text.Source;

/** The postfix syntax. */
public final class Postfix {
    private Postfix() {}

    /** Lowers every pass of a text that is not empty. */
    public static void lower(Source source, Target target) {
        throw new UnsupportedOperationException();
    }
}
