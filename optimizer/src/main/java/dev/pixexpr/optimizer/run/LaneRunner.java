package dev.pixexpr.optimizer.run;

import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Reduction;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows a {@link RunPlan} with a backend's routines. Between jobs it holds no memory but the constant tables. */
public final class LaneRunner {
    private final RunPlan plan;
    private final List<? extends Routine> routines;
    private final boolean needsNativeMemory;

    /** By slot: the tables that are the same for every job, and the last step that needs each plane. */
    private final @Nullable Plane[] tables;

    private final int[] lastUse;
    private volatile boolean tablesFilled;

    /** Takes a routine for each lane kernel. If they need native memory, they get copies of planes on the heap. */
    public LaneRunner(RunPlan plan, List<? extends Routine> routines, boolean needsNativeMemory) {
        this.plan = plan;
        this.routines = routines;
        this.needsNativeMemory = needsNativeMemory;
        tables = new Plane[plan.planes().size()];
        plan.known().forEach(table -> addTable(table.slot()).setRowBits(0, table.entries()));
        plan.once().forEach(sweep -> addTable(sweep.target()));
        lastUse = new int[tables.length];
        for (int step = 0; step < plan.steps().size(); step++) {
            for (int slot : plan.steps().get(step).slots()) {
                lastUse[slot] = step;
            }
        }
    }

    private Plane addTable(int slot) {
        PlaneType type = plan.planes().get(slot).type();
        Plane table = PlaneSet.lay(type, Arena.ofAuto().allocate(PlaneSet.bytes(type), Scratch.ALIGNMENT));
        tables[slot] = table;
        return table;
    }

    /** Computes a job's outputs, as {@link dev.pixexpr.backend.Executable#run} does. */
    public void run(Job job) {
        try (PlaneSet planes = new PlaneSet(plan.planes(), tables, job, needsNativeMemory)) {
            if (!tablesFilled) {
                fillTables(planes, job);
            }
            Map<Integer, PlaneReducer> reducers = new HashMap<>();
            for (int index = 0; index < plan.steps().size(); index++) {
                job.stopIfCancelled();
                RunPlan.Step step = plan.steps().get(index);
                for (int slot : step.slots()) {
                    planes.open(slot);
                }
                run(step, planes, job, reducers);
                for (int slot : step.slots()) {
                    if (lastUse[slot] == index) {
                        planes.finish(slot);
                        reducers.remove(slot);
                    }
                }
            }
        }
    }

    /** Returns what {@link dev.pixexpr.backend.Executable#tape} does. */
    public Optional<Tape> tape(Map<String, Float> parameters) {
        return tablesFilled ? new Recorder(plan, routines, tables, parameters).record() : Optional.empty();
    }

    private synchronized void fillTables(PlaneSet planes, Job job) {
        if (!tablesFilled) {
            plan.once().forEach(sweep -> new SweepRun(sweep, routines, planes, job).run());
            tablesFilled = true;
        }
    }

    private void run(RunPlan.Step step, PlaneSet planes, Job job, Map<Integer, PlaneReducer> reducers) {
        switch (step) {
            case RunPlan.Sweep sweep -> new SweepRun(sweep, routines, planes, job).run();
            case RunPlan.Single(int routine, int[] slots) -> {
                List<Plane> bound = Arrays.stream(slots).mapToObj(planes::get).toList();
                try (Routine.Call call = routines.get(routine).bind(job, bound)) {
                    call.run(0, 0);
                }
            }
            case RunPlan.Reduce(Reduction reduction, int[] slots) -> {
                float argument = slots.length > 2 ? (float) planes.get(slots[2]).get(0, 0) : 0;
                PlaneReducer reducer =
                        reducers.computeIfAbsent(slots[0], slot -> new PlaneReducer(planes.get(slot), job));
                planes.get(slots[1]).setRowBits(0, reducer.reduce(reduction, argument));
            }
        }
    }
}
