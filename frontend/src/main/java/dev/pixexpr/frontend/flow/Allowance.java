package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Builder;

/** Bounds the work and the depth of an attempt at structuring, so that no graph makes either run away. */
final class Allowance {
    /** The attempt must be given up. */
    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Exceeded() {
            super(null, null, false, false);
        }
    }

    /** Leaves room below the IR's own limit for what steps and later passes add. */
    private static final int DEPTH = 200;

    private long left;

    Allowance(long work) {
        left = work;
    }

    void spend(int work) {
        Builder.stopIfInterrupted();
        left -= work;
        if (left < 0) {
            throw new Exceeded();
        }
    }

    static void reach(int depth) {
        if (depth > DEPTH) {
            throw new Exceeded();
        }
    }
}
