package dev.pixexpr.optimizer.run;

import dev.pixexpr.backend.Job;
import dev.pixexpr.image.Plane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A backend's translation of one {@link dev.pixexpr.optimizer.lanes.LaneKernel}. Many threads may use it at once. */
@FunctionalInterface
public interface Routine {
    /** Bytes after the last entry of a table that a routine may read. */
    int TABLE_PADDING = 256;

    /** Gets ready to run on one thread. The planes are those of the kernel, in its order. */
    Call bind(Job job, List<Plane> planes);

    /** Puts on a tape what {@link #bind} does, and returns how to add its calls; or null if it cannot be played. */
    default @Nullable Rows record(Recorder tape, List<Recorder.Place> planes) {
        return null;
    }

    /** Something that computes rows. */
    @FunctionalInterface
    interface Rows {
        /** Computes some rows, or a frame kernel. */
        void run(int firstRow, int endRow);
    }

    /** A routine with its planes and the job's scalars in place, so that running a few rows costs little. */
    interface Call extends Rows, AutoCloseable {
        @Override
        void close();
    }
}
