package dev.pixexpr.maths;

import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Value;
import java.util.List;

/** The one definition of each {@link Derived} op, in basic ops. */
public final class MathLibrary {
    private MathLibrary() {}

    /** Builds the definition in place. */
    public static Value expand(Builder b, Derived op, List<Value> operands) {
        throw new UnsupportedOperationException(op + " has no definition");
    }

    /** Returns the definition as a function. */
    public static Kernel definition(Derived op) {
        Builder b = new Builder(null);
        return b.build(
                expand(b, op, op.operandTypes().stream().map(b::parameter).toList()));
    }

    /** Runs the definition on values given as {@link dev.pixexpr.ir.Arithmetic} takes them. */
    public static int evaluate(Derived op, int a, int b) {
        throw new UnsupportedOperationException(op + " has no definition");
    }
}
