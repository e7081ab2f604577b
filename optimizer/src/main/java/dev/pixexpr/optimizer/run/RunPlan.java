package dev.pixexpr.optimizer.run;

import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Reduction;
import dev.pixexpr.optimizer.lanes.LaneProgram;
import dev.pixexpr.optimizer.schedule.Reach;
import dev.pixexpr.optimizer.schedule.Scheduling;
import java.util.List;

/**
 * All that a {@link LaneRunner} needs beside the routines. It holds no code, so it can be stored with them.
 *
 * @param planes every plane that is named; the steps give planes by their positions here, which are their slots
 * @param known the tables whose entries were found when the program was compiled
 * @param once the steps that fill the other tables that are the same for every job
 * @param steps those of each job
 */
public record RunPlan(List<PlaneRef> planes, List<KnownTable> known, List<Sweep> once, List<Step> steps) {
    /** A table with its entries. */
    public record KnownTable(int slot, int[] entries) {}

    /** One thing to do. */
    public sealed interface Step {
        /** Returns the planes that it needs whole, while it runs. */
        int[] slots();
    }

    /**
     * A kernel of a sweep.
     *
     * @param routine its position among the lane kernels
     * @param slots its planes, in the order in which it takes them
     * @param reach the rows that it computes for one row of the sweep
     */
    public record Part(int routine, int[] slots, Reach reach) {}

    /**
     * A pass down a plane, in bands of rows.
     *
     * @param parts the kernels of a group
     * @param target the plane that the last of them fills
     * @param cleared the planes that must start as zeros
     * @param price of one pixel
     * @param ordered whether the bands must run one after another
     */
    public record Sweep(
            List<Part> parts,
            int[] slots,
            int target,
            int[] cleared,
            long price,
            boolean ordered,
            Scheduling scheduling)
            implements Step {
        /** Returns how many rows around a band its first kernels compute anew. */
        int overlap() {
            int rows = 0;
            for (Part part : parts) {
                rows = Math.max(rows, part.reach().rows());
            }
            return rows;
        }

        /** Gives the kernels their turns over a band. The front starts above it, so that the windows fill before the last kernel has its first. */
        void takeTurns(int firstRow, int endRow, int height, Turn turn) {
            int[] next = new int[parts.size()];
            for (int i = 0; i < next.length; i++) {
                next[i] = Math.max(0, firstRow - parts.get(i).reach().behind());
            }
            int strip = next.length == 1 ? endRow - firstRow : scheduling.strip();
            for (int front = firstRow - overlap(); front < endRow; ) {
                front = Math.min(endRow, front + strip);
                for (int i = 0; i < next.length; i++) {
                    int end = Math.min(height, front + parts.get(i).reach().ahead());
                    if (next[i] < end) {
                        turn.take(i, next[i], end);
                        next[i] = end;
                    }
                }
            }
        }
    }

    /** What is done when one part of a sweep is due to compute some rows. */
    @FunctionalInterface
    interface Turn {
        void take(int part, int firstRow, int endRow);
    }

    /** A frame kernel. */
    public record Single(int routine, int[] slots) implements Step {}

    /** A reduction. Its slots are the source, the target, and a table of one entry for each argument. */
    public record Reduce(Reduction reduction, int[] slots) implements Step {}

    /** Plans a program. */
    public static RunPlan of(LaneProgram program) {
        return new Planner(program).plan();
    }
}
