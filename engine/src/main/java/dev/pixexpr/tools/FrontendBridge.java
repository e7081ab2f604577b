package dev.pixexpr.tools;

import dev.pixexpr.FilterSpec;

/** Puts a description in the front end's terms, and the front end's answers in those of the API. */
final class FrontendBridge {
    private FrontendBridge() {}

    static Translation translate(FilterSpec spec) {
        throw new UnsupportedOperationException(spec.syntax() + " has no front end yet");
    }

    static String preprocess(FilterSpec spec) {
        throw new UnsupportedOperationException(spec.syntax() + " has no front end yet");
    }
}
