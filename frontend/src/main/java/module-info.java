import org.jspecify.annotations.NullMarked;

/** Turns the text of a program into IR, or into diagnostics. */
@NullMarked
module dev.pixexpr.frontend {
    requires static transitive org.jspecify;
    requires transitive dev.pixexpr.ir;

    exports dev.pixexpr.frontend to
            dev.pixexpr,
            dev.pixexpr.conformance;
    exports dev.pixexpr.frontend.api to
            dev.pixexpr,
            dev.pixexpr.conformance;
    exports dev.pixexpr.frontend.text to
            dev.pixexpr,
            dev.pixexpr.conformance;
}
