package dev.pixexpr.optimizer.direct;

import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Program;
import dev.pixexpr.optimizer.lanes.LaneProgram;
import dev.pixexpr.optimizer.lanes.TabulateArguments;
import dev.pixexpr.optimizer.run.LaneRunner;
import dev.pixexpr.optimizer.run.RunPlan;
import dev.pixexpr.optimizer.run.Scratch;
import dev.pixexpr.optimizer.schedule.Reach;
import dev.pixexpr.optimizer.schedule.Schedule;
import dev.pixexpr.optimizer.schedule.Scheduling;
import java.util.List;

/** A program that is interpreted, kernel after kernel. No pass runs, so it is ready in a time that its size bounds. */
final class Direct implements Executable {
    private final LaneRunner runner;

    Direct(Program program, Scheduling scheduling) {
        List<Kernel> kernels = TabulateArguments.run(program).kernels();
        List<DirectRoutine> routines = kernels.stream()
                .filter(LaneProgram::needsCode)
                .map(DirectRoutine::new)
                .toList();
        List<Schedule.Group> groups = kernels.stream()
                .map(kernel -> new Schedule.Group(List.of(new Schedule.Member(kernel, Reach.NONE))))
                .toList();
        LaneProgram outline = new LaneProgram(
                new Schedule(groups, scheduling),
                routines.stream().map(DirectRoutine::outline).toList());
        runner = new LaneRunner(RunPlan.of(outline), routines, false);
    }

    @Override
    public void run(Job job) {
        runner.run(job);
    }

    @Override
    public void trim() {
        Scratch.trim();
    }
}
