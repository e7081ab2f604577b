package dev.pixexpr.ir;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A body of code with its constants, made by a {@link Builder}. A <em>pixel kernel</em> runs once for each sample of
 * its target, which starts as zeros. A <em>frame kernel</em> has no target and runs once. A <em>function</em> has no
 * target either, but parameters and results; it is not part of a program.
 */
public final class Kernel {
    private final @Nullable PlaneRef target;
    private final List<Value> constants;
    private final Region body;
    private final int valueCount;

    Kernel(@Nullable PlaneRef target, List<Value> constants, Region body, int valueCount) {
        this.target = target;
        this.constants = constants;
        this.body = body;
        this.valueCount = valueCount;
    }

    /** Returns the plane that a pixel kernel fills. */
    public @Nullable PlaneRef target() {
        return target;
    }

    /** Returns the constants, each once. No instruction defines them. */
    public List<Value> constants() {
        return constants;
    }

    /** Returns the code. */
    public Region body() {
        return body;
    }

    /** Returns a bound on {@link Value#id}. */
    public int valueCount() {
        return valueCount;
    }

    /** Returns the different ops of one kind in the kernel, in order of first appearance. */
    public <T extends Op> List<T> ops(Class<T> kind) {
        Set<T> found = new LinkedHashSet<>();
        body.walk(inst -> {
            if (kind.isInstance(inst.op())) {
                found.add(kind.cast(inst.op()));
            }
        });
        return List.copyOf(found);
    }

    /** Returns the arrays that the kernel uses, in order of first appearance. */
    public List<ArrayRef> arrays() {
        return ops(Access.ArrayOp.class).stream()
                .map(Access.ArrayOp::array)
                .distinct()
                .toList();
    }

    /** Returns the text form. */
    @Override
    public String toString() {
        return Printer.print(this);
    }
}
