package dev.pixexpr.optimizer.run;

import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.PlaneRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs one {@link RunPlan.Sweep} of one job, in bands of rows that the job's threads share. */
final class SweepRun {
    /** The work of a band, in pixels times price: enough to hide a thread's wake-up, and little enough to stop soon. */
    private static final long LEAST_WORK = 1 << 19;

    private static final long MOST_WORK = 1 << 26;
    private static final long BANDS_PER_THREAD = 16;

    /** A thread's share is cut no finer than this, as prefetches run some rows past the end of each band. */
    private static final long AMPLE_WORK = 1 << 22;

    /** Each band computes the rows around it anew, so it is this many times as tall as they are, if it can be. */
    private static final int OVERLAPS_PER_BAND = 16;

    private final RunPlan.Sweep sweep;
    private final List<? extends Routine> routines;
    private final PlaneSet planes;
    private final Job job;
    private final PlaneType target;

    SweepRun(RunPlan.Sweep sweep, List<? extends Routine> routines, PlaneSet planes, Job job) {
        this.sweep = sweep;
        this.routines = routines;
        this.planes = planes;
        this.job = job;
        target = planes.get(sweep.target()).type();
    }

    void run() {
        for (int slot : sweep.cleared()) {
            planes.get(slot).clear();
        }
        Workers workers = sweep.ordered() ? Workers.SERIAL : job.workers();
        int height = target.height();
        // A stencil may compute two rows at a time.
        int rows = Math.min(height, 2 * Math.ceilDiv(bandRows(workers.count()), 2));
        if (rows == height) {
            band(0, height);
        } else {
            workers.run(Math.ceilDiv(height, rows), band -> band(band * rows, Math.min(height, (band + 1) * rows)));
        }
    }

    private int bandRows(int threads) {
        int height = target.height();
        if (sweep.scheduling().rows() > 0) {
            return threads == 1
                    ? height
                    : Math.min(height, 2 * sweep.scheduling().rows());
        }
        long rowWork = sweep.price() * target.width();
        long each = rowWork * Math.ceilDiv(height, threads);
        long share = threads == 1 ? MOST_WORK : Math.max(each / BANDS_PER_THREAD, Math.min(each, AMPLE_WORK));
        int rows = Math.clamp(Math.clamp(share, LEAST_WORK, MOST_WORK) / rowWork, 1, height);
        if (sweep.parts().size() == 1) {
            return rows;
        }
        int tall = Math.max(rows, OVERLAPS_PER_BAND * (1 + sweep.overlap()));
        return Math.ceilDiv(height, threads == 1 ? 1 : threads * Math.max(1, height / threads / tall));
    }

    private void band(int firstRow, int endRow) {
        List<Routine.Call> calls = new ArrayList<>();
        Map<Integer, Plane> windows = new HashMap<>();
        List<Scratch> borrowed = new ArrayList<>();
        try {
            for (RunPlan.Part part : sweep.parts()) {
                List<Plane> bound = new ArrayList<>();
                for (int slot : part.slots()) {
                    bound.add(
                            planes.ref(slot) instanceof PlaneRef.Ring ring
                                    ? windows.computeIfAbsent(slot, _ -> window(ring, borrowed))
                                    : planes.get(slot));
                }
                calls.add(routines.get(part.routine()).bind(job, bound));
            }
            sweep.takeTurns(firstRow, endRow, target.height(), (part, first, end) -> {
                job.stopIfCancelled();
                calls.get(part).run(first, end);
            });
        } finally {
            calls.forEach(Routine.Call::close);
            borrowed.forEach(Scratch::close);
        }
    }

    private Plane window(PlaneRef.Ring ring, List<Scratch> borrowed) {
        PlaneType type = new PlaneType(ring.type().sample(), job.type(ring).width(), ring.rows());
        borrowed.add(Scratch.take(PlaneSet.bytes(type)));
        return PlaneSet.lay(type, borrowed.getLast().memory());
    }
}
