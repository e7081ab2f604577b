package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import org.jspecify.annotations.Nullable;

final class KernelWriter {
    private KernelWriter() {}

    static Kernel write(FlowGraph graph, @Nullable PlaneRef target) {
        throw new UnsupportedOperationException();
    }
}
