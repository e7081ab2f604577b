import org.jspecify.annotations.NullMarked;

/** Frames and formats; and, for backend authors, the IR and the contract of a backend. */
@NullMarked
module dev.pixexpr.ir {
    requires static transitive org.jspecify;

    exports dev.pixexpr.image;
    exports dev.pixexpr.ir;
    exports dev.pixexpr.backend;
    exports dev.pixexpr.maths to
            dev.pixexpr.interpreter,
            dev.pixexpr.llvm,
            dev.pixexpr.glsl;
    exports dev.pixexpr.lanes to
            dev.pixexpr.interpreter,
            dev.pixexpr.llvm;
    exports dev.pixexpr.pass to
            dev.pixexpr,
            dev.pixexpr.frontend,
            dev.pixexpr.interpreter,
            dev.pixexpr.llvm,
            dev.pixexpr.glsl,
            dev.pixexpr.conformance;
}
