package dev.pixexpr.optimizer.lanes;

import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Program;
import dev.pixexpr.optimizer.pass.Passes;
import dev.pixexpr.optimizer.pass.Traits;
import dev.pixexpr.optimizer.schedule.Schedule;
import dev.pixexpr.optimizer.schedule.Scheduling;
import java.util.List;

/**
 * A program as the CPU backends take it.
 *
 * @param schedule all its kernels, optimised and in groups
 * @param kernels the lane code of those that need code, in order: not reductions, nor tables that {@link Tables#isSmall}
 */
public record LaneProgram(Schedule schedule, List<LaneKernel> kernels) {
    /** What the masks of a branch or a loop add to vector code. */
    private static final int FLOW_VALUES = 10;

    /** Optimises and schedules a program, and lowers its kernels. */
    public static LaneProgram lower(Program program, LaneTarget target, Scheduling scheduling) {
        Schedule schedule = schedule(program, target.permutesBytes(), scheduling);
        List<Kernel> kernels = schedule.groups().stream()
                .flatMap(group -> group.members().stream())
                .map(Schedule.Member::kernel)
                .filter(LaneProgram::needsCode)
                .toList();
        LaneTarget fitted =
                target.forValues(kernels.stream().mapToLong(LaneProgram::values).sum());
        return new LaneProgram(
                schedule,
                kernels.stream().map(kernel -> LaneKernel.lower(kernel, fitted)).toList());
    }

    /** Returns whether a kernel is one that a routine runs. */
    public static boolean needsCode(Kernel kernel) {
        return !(kernel.kind() instanceof Kernel.Reduce) && !Tables.isSmall(kernel);
    }

    /** Optimises and schedules a program. */
    public static Schedule schedule(Program program, boolean permutesBytes, Scheduling scheduling) {
        Scheduling.Way best = scheduling.best();
        Traits traits = new Traits(best == Scheduling.Way.INLINE, best != Scheduling.Way.PLANE, permutesBytes);
        return Schedule.of(Passes.optimize(TabulateArguments.run(program), traits), scheduling);
    }

    private static long values(Kernel kernel) {
        long[] count = {kernel.valueCount()};
        kernel.body().walk(inst -> count[0] += inst.regions().isEmpty() ? 0 : FLOW_VALUES);
        return count[0];
    }
}
