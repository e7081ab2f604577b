package dev.pixexpr.frontend.lower;

import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.Dialect;
import dev.pixexpr.frontend.flow.FlowGraph;
import dev.pixexpr.frontend.flow.Temp;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Limits;
import dev.pixexpr.ir.Sort;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The language's arithmetic. */
public final class Numbers {
    /** The nodes of the longest formula that is remembered as {@link Uniform}. */
    private static final int LONGEST_UNIFORM = 256;

    private final KernelDraft pass;
    private final Dialect dialect;
    private final Map<Temp, Uniform> uniforms = new HashMap<>();

    Numbers(KernelDraft pass, Dialect dialect) {
        this.pass = pass;
        this.dialect = dialect;
    }

    /** Applies an operator to as many floats as it takes. */
    public Temp apply(FloatOp operator, Temp... operands) {
        pass.charge(1);
        return compute(Type.F32, Dialects.formula(operator, dialect), operands);
    }

    /** Applies a formula of basic and derived ops alone. It does not count toward the instruction limit. */
    public Temp compute(Type type, FlowGraph.Formula formula, Temp... operands) {
        Temp result = pass.graph().compute(type, formula, operands);
        List<Uniform> parts = new ArrayList<>();
        int size = 1;
        for (Temp operand : operands) {
            Uniform part = uniform(operand);
            if (part == null) {
                return result;
            }
            parts.add(part);
            size += part.size();
        }
        if (size <= LONGEST_UNIFORM) {
            uniforms.put(result, new Uniform.Applied(formula, parts, size));
        }
        return result;
    }

    /** Returns a number that the job supplies. */
    Temp given(Access.Scalar scalar) {
        Temp result = pass.compute((b, _) -> b.apply(scalar));
        uniforms.put(result, new Uniform.Given(scalar));
        return result;
    }

    /** Returns the formula of a value, if it is made of constants and given numbers alone. */
    @Nullable
    Uniform uniform(Temp number) {
        if (number.size() instanceof Access.Size size) {
            return new Uniform.Given(size);
        }
        return number.isConstant() ? new Uniform.Constant(number.type(), number.bits()) : uniforms.get(number);
    }

    /** Returns a boolean for a branch: whether a float is above 0, which is truth in postfix. */
    public Temp isPositive(Temp number) {
        if (number.isConstant()) {
            return Temp.of(number.asFloat() > 0);
        }
        return compute(Type.BOOL, (b, v) -> FloatOp.positive(b, v[0]), number);
    }

    /** Returns a boolean for a branch: whether a float is anything but 0, which is truth in infix. */
    public Temp isNonZero(Temp number) {
        if (number.isConstant()) {
            return Temp.of(number.asFloat() != 0);
        }
        return pass.graph().compute(Type.BOOL, (b, v) -> b.apply(Basic.NOT, b.apply(Basic.EQ, v[0], b.f32(0))), number);
    }

    /** Returns 1 or 0 for a boolean. */
    public Temp fromTruth(Temp truth) {
        pass.charge(1);
        return compute(Type.F32, (b, v) -> FloatOp.number(b, v[0]), truth);
    }

    /** Returns the floats, or their positions, smallest first. */
    public List<Temp> sort(Sort kind, List<Temp> values) {
        int count = values.size();
        if (count > Limits.SORT_OPERANDS) {
            pass.error(Code.LIMIT, "a sort takes at most 1,024 values, not " + count);
            return values;
        }
        if (count == 0) {
            return values;
        }
        // A comparator is a minimum and a maximum, or with positions a test for ties and four selects.
        pass.charge(comparators(count) * (kind == Sort.VALUES ? 2 : 8));
        return pass.graph().compute(Type.F32, count, (b, v) -> b.emit(kind, List.of(v)), values);
    }

    /** Returns the position of the smallest or the largest of one or more floats; the first of equals wins. */
    public Temp positionOfExtreme(boolean largest, List<Temp> values) {
        pass.charge(values.size() - 1);
        return pass.compute((b, v) -> positionOfExtreme(b, largest, v), values.toArray(Temp[]::new));
    }

    private static Value positionOfExtreme(Builder b, boolean largest, Value[] values) {
        Value best = values[0];
        Value position = b.f32(0);
        for (int i = 1; i < values.length; i++) {
            Value wins = largest ? b.apply(Basic.LT, best, values[i]) : b.apply(Basic.LT, values[i], best);
            position = b.apply(Basic.SELECT, wins, b.f32((float) i), position);
            if (i + 1 < values.length) {
                best = b.apply(largest ? Basic.MAX : Basic.MIN, values[i], best);
            }
        }
        return position;
    }

    /** Returns about the size of Batcher's sorting network, which is what a sort becomes. */
    private static int comparators(int count) {
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
        return count * (levels * levels - levels + 4) / 4;
    }
}
