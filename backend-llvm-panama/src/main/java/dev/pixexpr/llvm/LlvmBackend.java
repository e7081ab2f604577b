package dev.pixexpr.llvm;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.ir.Program;
import dev.pixexpr.llvm.bindings.CodeGenerator;
import dev.pixexpr.llvm.bindings.LlvmLibrary;
import dev.pixexpr.llvm.emit.ModuleWriter;
import dev.pixexpr.llvm.isa.Cpu;
import dev.pixexpr.optimizer.direct.Effort;
import dev.pixexpr.optimizer.lanes.LaneKernel;
import dev.pixexpr.optimizer.run.SizeSharing;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compiles programs to vector code for this CPU. */
public final class LlvmBackend implements Backend {
    /** At this width, planes of a quarter of it still have the longest vectors. */
    private static final int AMPLE_WIDTH = 256;

    private final SizeSharing sharing = new SizeSharing(AMPLE_WIDTH);

    /** Called by the service loader. */
    public LlvmBackend() {}

    @Override
    public String name() {
        return "llvm";
    }

    @Override
    public List<BackendOption> options() {
        return Options.DECLARED;
    }

    @Override
    public List<String> describe(Map<String, String> options) {
        LlvmLibrary library = LlvmLibrary.load();
        Cpu cpu = Options.of(options).cpu();
        return List.of(
                "LLVM " + library.version() + ", from " + library.origin(),
                cpu.name() + ", with " + 8 * cpu.isa().vectorBytes() + "-bit vectors");
    }

    @Override
    public Executable compile(Program program, Map<String, String> options) {
        return Effort.spend(program, options, () -> sharing.compile(program, options, new NativeCompiler(options)));
    }

    @Override
    public int ampleWidth() {
        return AMPLE_WIDTH;
    }

    @Override
    public List<String> forms() {
        return List.of("lanes", "llvm", "asm");
    }

    @Override
    public byte[] emit(Program program, String form, Map<String, String> options) {
        if (!forms().contains(form)) {
            return Backend.super.emit(program, form, options);
        }
        Options chosen = Options.of(options);
        List<LaneKernel> kernels = chosen.lower(program).kernels();
        if (form.equals("lanes")) {
            return kernels.stream()
                    .map(LaneKernel::text)
                    .collect(Collectors.joining())
                    .getBytes(StandardCharsets.UTF_8);
        }
        ModuleWriter module = new ModuleWriter(chosen.machine(), kernels);
        return form.equals("llvm")
                ? CodeGenerator.withTarget(module.text(), chosen.cpu()).getBytes(StandardCharsets.UTF_8)
                : CodeGenerator.assembly(module.text(), chosen.cpu(), module.effort());
    }
}
