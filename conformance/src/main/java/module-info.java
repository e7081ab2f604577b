import org.jspecify.annotations.NullMarked;

/** Holds backends to the reference interpreter, with case files and random programs. The command line is its interface. */
@NullMarked
module dev.pixexpr.conformance {
    requires static org.jspecify;
    requires transitive dev.pixexpr;
    requires dev.pixexpr.engine;
    requires dev.pixexpr.interpreter;
    requires dev.pixexpr.optimizer;
    requires com.google.gson;

    exports dev.pixexpr.conformance.cases to
            dev.pixexpr.cli;
    exports dev.pixexpr.conformance.direct to
            dev.pixexpr.cli;
    exports dev.pixexpr.conformance.fuzz to
            dev.pixexpr.cli;
    exports dev.pixexpr.conformance.generate to
            dev.pixexpr.cli;
}
