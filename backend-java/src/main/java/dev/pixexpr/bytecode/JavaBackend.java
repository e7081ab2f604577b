package dev.pixexpr.bytecode;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.ir.Program;
import dev.pixexpr.optimizer.Lowering;
import dev.pixexpr.optimizer.direct.Effort;
import dev.pixexpr.optimizer.lanes.LaneProgram;
import dev.pixexpr.optimizer.run.LaneRunner;
import dev.pixexpr.optimizer.run.RunPlan;
import dev.pixexpr.optimizer.run.Scratch;
import dev.pixexpr.optimizer.run.SizeSharing;
import dev.pixexpr.optimizer.schedule.Scheduling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The portable backend. Its option {@code lanes} sets how many pixels a strip has at most; 1 gives scalar code. */
public final class JavaBackend implements Backend {
    private final LoopCompiler loops = new LoopCompiler();

    /** At this width, planes of half of it still have long strips. */
    private static final int AMPLE_WIDTH = 1_024;

    private final SizeSharing sharing = new SizeSharing(AMPLE_WIDTH);

    /** Called by the service loader. */
    public JavaBackend() {}

    @Override
    public String name() {
        return "java";
    }

    @Override
    public List<BackendOption> options() {
        return Stream.concat(
                        Stream.of(
                                BackendOption.number("lanes", 1, StripTarget.MAX_LANES),
                                SizeSharing.OPTION,
                                Effort.OPTION),
                        Scheduling.OPTIONS.stream())
                .toList();
    }

    @Override
    public List<String> describe(Map<String, String> options) {
        return List.of("pure Java, over strips of pixels, on " + System.getProperty("java.vm.name") + " "
                + Runtime.version().feature());
    }

    @Override
    public Executable compile(Program program, Map<String, String> options) {
        return Effort.spend(
                program, options, () -> sharing.compile(program, options, each -> translate(each, options)));
    }

    @Override
    public int ampleWidth() {
        return AMPLE_WIDTH;
    }

    private Executable translate(Program program, Map<String, String> options) {
        LaneProgram lowered = Lowering.lanes(program, StripTarget.of(options), Scheduling.of(options));
        List<JavaRoutine> routines = lowered.kernels().stream()
                .map(kernel -> new JavaRoutine(kernel, loops))
                .toList();
        return new Compiled(new LaneRunner(RunPlan.of(lowered), routines, false), routines);
    }

    private record Compiled(LaneRunner runner, List<JavaRoutine> routines) implements Executable {
        @Override
        public void run(Job job) {
            runner.run(job);
        }

        @Override
        public void trim() {
            routines.forEach(JavaRoutine::trim);
            Scratch.trim();
        }
    }
}
