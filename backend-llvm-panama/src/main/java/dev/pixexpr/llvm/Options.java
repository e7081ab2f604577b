package dev.pixexpr.llvm;

import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.ir.Program;
import dev.pixexpr.llvm.bindings.CodeGenerator;
import dev.pixexpr.llvm.bindings.LlvmLibrary;
import dev.pixexpr.llvm.emit.Machine;
import dev.pixexpr.llvm.isa.Cpu;
import dev.pixexpr.optimizer.Lowering;
import dev.pixexpr.optimizer.direct.Effort;
import dev.pixexpr.optimizer.lanes.LaneProgram;
import dev.pixexpr.optimizer.run.SizeSharing;
import dev.pixexpr.optimizer.schedule.Scheduling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The backend's options that shape its code.
 *
 * @param lanes the pixels in a vector, or 0 for as many as suit each kernel
 * @param cpuName {@code host}, or one of {@link Cpu#NAMES}
 * @param hasty whether any program is compiled in the way of a huge one
 */
record Options(int lanes, String cpuName, boolean hasty, Scheduling scheduling) {
    private static final String HOST = "host";

    static final List<BackendOption> DECLARED = Stream.concat(
                    Stream.of(
                            new BackendOption(
                                    "lanes", "a power of two from 1 to 64", value -> value.matches("1|2|4|8|16|32|64")),
                            BackendOption.oneOf(
                                    "cpu",
                                    Stream.concat(Stream.of(HOST), Cpu.NAMES.stream())
                                            .toArray(String[]::new)),
                            Effort.OPTION,
                            SizeSharing.OPTION,
                            CodeStore.OPTION),
                    Scheduling.OPTIONS.stream())
            .toList();

    static Options of(Map<String, String> options) {
        return new Options(
                Integer.parseInt(options.getOrDefault("lanes", "0")),
                options.getOrDefault("cpu", HOST).toLowerCase(Locale.ROOT),
                "low".equalsIgnoreCase(options.get(Effort.OPTION.name())),
                Scheduling.of(options));
    }

    /** Returns the processor that code is for. This opens libLLVM. */
    Cpu cpu() {
        var _ = LlvmLibrary.load();
        return cpuName.equals(HOST) ? CodeGenerator.host() : Cpu.named(cpuName);
    }

    Machine machine() {
        return new Machine(cpu().isa(), lanes, hasty);
    }

    LaneProgram lower(Program program) {
        return Lowering.lanes(program, machine(), scheduling);
    }
}
