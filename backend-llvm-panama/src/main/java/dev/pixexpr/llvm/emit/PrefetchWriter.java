package dev.pixexpr.llvm.emit;

import static dev.pixexpr.optimizer.lanes.LaneTarget.CACHE_LINE;

import dev.pixexpr.llvm.text.Code;
import dev.pixexpr.llvm.text.Operand;
import dev.pixexpr.optimizer.lanes.LaneOp;

/** Translates prefetches. They are hints, so their addresses may lie anywhere. */
final class PrefetchWriter {
    /** How far a prefetch brings its line, in the numbers of LLVM. */
    private static final int FIRST_CACHE = 3;

    private static final int SECOND_CACHE = 2;

    private static final long PAGE = 4_096;

    /** The pages of a block. Four gain less, and sixteen no more. */
    private static final int PAGES = 8;

    private final Code code;

    PrefetchWriter(Code code) {
        this.code = code;
    }

    /** Writes an op on an address in the plane of that start and stride. */
    void write(LaneOp.Prefetch op, Operand address, Operand start, Operand stride) {
        switch (op.way()) {
            case AHEAD -> prefetch(code.offset(address, op.bytes()), false, FIRST_CACHE);
            case WRITE -> prefetch(code.offset(address, op.bytes()), true, FIRST_CACHE);
            case MIRRORED -> {
                Operand column = code.binary("urem", code.binary("sub", number(address), number(start)), stride);
                Operand mirrored = code.offset(address, "i16", code.binary("sub", stride, column));
                prefetch(code.offset(mirrored, op.bytes()), false, FIRST_CACHE);
            }
            case PAGES -> acrossPages(number(address), Math.clamp(op.bytes() / CACHE_LINE, 1, PAGES));
        }
    }

    void toSecondCache(Operand address) {
        prefetch(address, false, SECOND_CACHE);
    }

    /** Line {@code i} of a block stands for line {@code i / PAGES} of page {@code i % PAGES} in the next. */
    private void acrossPages(Operand address, int lines) {
        long block = PAGES * PAGE;
        Operand page = code.binary(
                "mul", masked(address, (long) (PAGES - lines) * CACHE_LINE), Operand.i64(PAGE / CACHE_LINE));
        Operand line = code.binary("udiv", masked(address, block - 1), Operand.i64(PAGES));
        Operand first = code.cast(
                "inttoptr",
                code.binary("add", masked(address, -block), code.binary("add", page, line)),
                Operand.POINTER);
        for (int i = 0; i < lines; i++) {
            toSecondCache(code.offset(first, block + i * PAGE));
        }
    }

    private Operand masked(Operand number, long mask) {
        return code.binary("and", number, Operand.i64(mask));
    }

    private Operand number(Operand address) {
        return code.cast("ptrtoint", address, "i64");
    }

    private void prefetch(Operand address, boolean toWrite, int locality) {
        code.call("llvm.prefetch.p0", address, Operand.i32(toWrite ? 1 : 0), Operand.i32(locality), Operand.i32(1));
    }
}
