import org.jspecify.annotations.NullMarked;

/** Implements the Java API: the choice of a backend, the cache of code, and threads. */
@NullMarked
module dev.pixexpr.engine {
    requires static org.jspecify;
    requires transitive dev.pixexpr;
    requires dev.pixexpr.frontend;
    requires dev.pixexpr.optimizer;
    requires dev.pixexpr.interpreter;
    requires dev.pixexpr.bytecode;

    exports dev.pixexpr.tools to
            dev.pixexpr.cli;

    uses dev.pixexpr.backend.Backend;

    provides dev.pixexpr.Engine.Provider with
            dev.pixexpr.engine.Engines;
}
