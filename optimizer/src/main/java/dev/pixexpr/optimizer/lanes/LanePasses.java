package dev.pixexpr.optimizer.lanes;

import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.optimizer.analysis.Cost;
import dev.pixexpr.optimizer.pass.ExpandMaths;
import dev.pixexpr.optimizer.pass.Hoist;
import dev.pixexpr.optimizer.pass.Pass;
import dev.pixexpr.optimizer.pass.Passes;
import dev.pixexpr.optimizer.pass.RemoveDeadCode;
import dev.pixexpr.optimizer.pass.Simplify;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The passes that make lane code of a kernel, in order. */
final class LanePasses {
    private LanePasses() {}

    static LaneCode run(Kernel source, Vectorize.Plan plan, LaneTarget target) {
        int lanes = plan.lanes();
        boolean small = Passes.isWorthTuning(source);
        boolean inline = small && Cost.of(source.body()) <= target.inlineLimit();

        boolean vectors = small && lanes > 1;
        boolean narrow = vectors && target.hasNarrowLanes();
        Predicate<Inst> expanded = inst -> !target.hasInstruction((Derived) inst.op());
        List<Pass<Kernel>> passes = List.of(
                pass(
                        "vectorize",
                        true,
                        code -> Vectorize.kernel(inline ? expandVarying(code, lanes, expanded) : code, plan)),
                pass("hoist", small, Hoist::run),
                pass("expand-maths", inline, code -> ExpandMaths.run(code, expanded)),
                pass("simplify", small, Simplify::run),
                pass("drop-guards", small, DropGuards::run),
                pass("remove-dead-code", small, RemoveDeadCode::run),
                pass("multiply-by-reciprocals", vectors && target.dividesSlowly(), MultiplyByReciprocals::run),
                pass("group-windows", vectors, GroupWindows::run),
                pass("narrow", narrow, Narrow::run),
                pass("remove-dead-code", narrow, RemoveDeadCode::run),
                pass("share-loads", vectors && target.loadsWholeLines(), code -> ShareLoads.run(code, lanes)),
                pass("choose-access", lanes > 1, code -> ChooseAccess.run(code, plan, target)));
        return new LaneCode(Pass.runAll(passes, source, code -> new LaneCode(code, lanes).toString()), lanes);
    }

    /** Lowers a function of the maths library. */
    static Kernel function(Kernel definition, int lanes) {
        return RemoveDeadCode.run(
                DropGuards.run(Simplify.run(lanes == 1 ? definition : Vectorize.function(definition, lanes))));
    }

    private static Pass<Kernel> pass(String name, boolean guard, UnaryOperator<Kernel> rewrite) {
        return new Pass<>(name, _ -> guard, rewrite);
    }

    /** The branches of a definition need masks. A function of uniform values stays one instruction until it is hoisted. */
    private static Kernel expandVarying(Kernel source, int lanes, Predicate<Inst> expanded) {
        if (lanes == 1 || source.ops(Derived.class).isEmpty()) {
            return source;
        }
        Shapes shapes = new Shapes(source, lanes);
        return Passes.clean(ExpandMaths.run(
                source, expanded.and(inst -> !shapes.of(inst.result()).isUniform())));
    }
}
