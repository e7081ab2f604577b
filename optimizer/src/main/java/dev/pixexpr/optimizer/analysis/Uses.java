package dev.pixexpr.optimizer.analysis;

import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Value;
import java.util.List;

/** How often each value of a kernel is an operand, or a result of a region. */
public final class Uses {
    private final int[] counts;

    /** Counts those of a kernel. */
    public Uses(Kernel kernel) {
        counts = new int[kernel.valueCount()];
        add(kernel.body().results());
        kernel.body().walk(inst -> {
            add(inst.operands());
            inst.regions().forEach(region -> add(region.results()));
        });
    }

    /** Returns the count of a value. */
    public int of(Value value) {
        return counts[value.id()];
    }

    private void add(List<Value> values) {
        values.forEach(value -> counts[value.id()]++);
    }
}
