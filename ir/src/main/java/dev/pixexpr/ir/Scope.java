package dev.pixexpr.ir;

import java.util.ArrayList;
import java.util.List;

/** A region under construction. */
final class Scope {
    final int depth;
    final boolean isLoopHead;
    final List<Inst> insts = new ArrayList<>();

    Scope(int depth, boolean isLoopHead) {
        this.depth = depth;
        this.isLoopHead = isLoopHead;
    }
}
