package dev.pixexpr.frontend.flow;

final class DefiniteAssignment {
    private DefiniteAssignment() {}

    static void check(FlowGraph graph, int limit) {
        throw new UnsupportedOperationException();
    }
}
