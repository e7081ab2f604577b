import org.jspecify.annotations.NullMarked;

/** What backends share: analyses, passes, schedules, lane code and its runner. */
@NullMarked
module dev.pixexpr.optimizer {
    requires static transitive org.jspecify;
    requires transitive dev.pixexpr.ir;

    exports dev.pixexpr.optimizer;
    exports dev.pixexpr.optimizer.analysis to
            dev.pixexpr.engine,
            dev.pixexpr.bytecode,
            dev.pixexpr.llvm,
            dev.pixexpr.glsl;
    exports dev.pixexpr.optimizer.direct to
            dev.pixexpr.engine,
            dev.pixexpr.bytecode,
            dev.pixexpr.llvm;
    exports dev.pixexpr.optimizer.platform to
            dev.pixexpr.llvm,
            dev.pixexpr.glsl;
    exports dev.pixexpr.optimizer.lanes to
            dev.pixexpr.bytecode,
            dev.pixexpr.llvm;
    exports dev.pixexpr.optimizer.run to
            dev.pixexpr.engine,
            dev.pixexpr.bytecode,
            dev.pixexpr.llvm,
            dev.pixexpr.glsl;
    exports dev.pixexpr.optimizer.schedule to
            dev.pixexpr.bytecode,
            dev.pixexpr.llvm;
    exports dev.pixexpr.optimizer.pass to
            dev.pixexpr.engine,
            dev.pixexpr.bytecode,
            dev.pixexpr.llvm,
            dev.pixexpr.glsl,
            dev.pixexpr.conformance;
}
