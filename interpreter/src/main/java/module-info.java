import org.jspecify.annotations.NullMarked;

/** The backends in pure Java. */
@NullMarked
module dev.pixexpr.interpreter {
    requires static org.jspecify;
    requires dev.pixexpr.ir;

    provides dev.pixexpr.backend.Backend with
            dev.pixexpr.interpreter.ReferenceBackend,
            dev.pixexpr.interpreter.batch.BatchBackend;
}
