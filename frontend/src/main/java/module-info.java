import org.jspecify.annotations.NullMarked;

/** Turns the text of programs into a graph of stages. */
@NullMarked
module dev.pixexpr.frontend {
    requires static transitive org.jspecify;
    requires transitive dev.pixexpr;

    exports dev.pixexpr.frontend to
            dev.pixexpr.engine,
            dev.pixexpr.job,
            dev.pixexpr.cli;
    exports dev.pixexpr.frontend.lower to
            dev.pixexpr.engine;
}
