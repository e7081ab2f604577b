package dev.pixexpr.llvm;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.ir.Program;
import dev.pixexpr.llvm.bindings.CodeGenerator;
import dev.pixexpr.llvm.emit.Entry;
import dev.pixexpr.llvm.emit.ModuleWriter;
import dev.pixexpr.llvm.image.Image;
import dev.pixexpr.llvm.isa.Cpu;
import dev.pixexpr.optimizer.lanes.LaneProgram;
import dev.pixexpr.optimizer.platform.Platform;
import dev.pixexpr.optimizer.run.LaneRunner;
import dev.pixexpr.optimizer.run.RunPlan;
import dev.pixexpr.optimizer.run.Scratch;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A compiled program as a plain value. It belongs to no process, and runs without LLVM.
 *
 * @param entries how the function of each of the plan's routines is called
 */
public record NativeProgram(RunPlan plan, List<Entry> entries, Image image) {
    /**
     * Compiles a program for this machine.
     *
     * @throws BackendException if that cannot be done here
     */
    static NativeProgram compile(Program program, Options options) {
        Cpu cpu = options.cpu();
        if (Platform.os() == Platform.Os.OTHER || !CodeGenerator.host().runs(cpu)) {
            throw new BackendException(
                    BackendException.Reason.UNAVAILABLE,
                    "this machine cannot run code for " + cpu.name() + " on " + cpu.triple());
        }
        LaneProgram lowered = options.lower(program);
        ModuleWriter module = new ModuleWriter(options.machine(), lowered.kernels());
        Image image = Image.link(CodeGenerator.object(module.text(), cpu, module.effort()));
        return new NativeProgram(RunPlan.of(lowered), module.entries(), image);
    }

    /** Puts the code into this process, for as long as the result is reachable. */
    Executable load() {
        Map<String, MemorySegment> functions = image.load();
        List<NativeRoutine> routines = entries.stream()
                .map(entry -> new NativeRoutine(entry, Objects.requireNonNull(functions.get(entry.symbol()))))
                .toList();
        LaneRunner runner = new LaneRunner(plan, routines, true);
        return new Executable() {
            @Override
            public void run(Job job) {
                runner.run(job);
            }

            @Override
            public Optional<Tape> tape(Map<String, Float> parameters) {
                return runner.tape(parameters);
            }

            @Override
            public void trim() {
                Scratch.trim();
            }
        };
    }
}
