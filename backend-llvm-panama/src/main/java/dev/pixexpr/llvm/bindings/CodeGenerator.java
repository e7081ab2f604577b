package dev.pixexpr.llvm.bindings;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.llvm.isa.Cpu;
import dev.pixexpr.optimizer.platform.NativeWork;
import dev.pixexpr.optimizer.platform.Platform;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Turns a module's text into machine code. For pixel kernels only LLVM's code generator runs: lane code is optimised and
 * vectorised already, and the middle end would multiply the time without improving it. {@link LlvmLibrary#load} comes
 * before any use of this class.
 */
public final class CodeGenerator {

    /** Target machines take a millisecond to set up, and serve one thread at a time. */
    private static final Map<Setting, Queue<MemorySegment>> IDLE = new ConcurrentHashMap<>();

    private static final String LOOP_PASSES = "function(simplifycfg,instcombine<no-verify-fixpoint>,loop(loop-rotate),"
            + "loop-vectorize,loop-unroll<O2>,instcombine<no-verify-fixpoint>,simplifycfg)";

    private static final NativeWork WORK = new NativeWork(Linker.nativeLinker()::downcallHandle);

    static {
        LlvmC.LLVMInitializeX86TargetInfo();
        LlvmC.LLVMInitializeX86Target();
        LlvmC.LLVMInitializeX86TargetMC();
        LlvmC.LLVMInitializeX86AsmPrinter();
        LlvmC.LLVMInitializeAArch64TargetInfo();
        LlvmC.LLVMInitializeAArch64Target();
        LlvmC.LLVMInitializeAArch64TargetMC();
        LlvmC.LLVMInitializeAArch64AsmPrinter();
    }

    /** How much of LLVM works on a module. */
    public enum Effort {
        /** The code generator, without optimisation. */
        LOW,
        /** The code generator. */
        USUAL,
        /** Before that, the vectoriser and the unroller of scalar loops. Without fast-math flags they keep every bit. */
        LOOPS
    }

    private record Setting(Cpu cpu, boolean optimised) {}

    private static final class Host {
        static final Cpu CPU =
                new Cpu(Platform.arch(), take(LlvmC.LLVMGetHostCPUName()), take(LlvmC.LLVMGetHostCPUFeatures()));
    }

    private CodeGenerator() {}

    /** Returns the processor that this is running on. */
    public static Cpu host() {
        return Host.CPU;
    }

    /** Returns an ELF object file. */
    public static byte[] object(String module, Cpu cpu, Effort effort) {
        return WORK.compile(() -> generate(module, cpu, effort, LlvmC.LLVMObjectFile()), _ -> {});
    }

    /** Returns the same code as text. */
    public static byte[] assembly(String module, Cpu cpu, Effort effort) {
        return WORK.compile(() -> generate(module, cpu, effort, LlvmC.LLVMAssemblyFile()), _ -> {});
    }

    private static byte[] generate(String source, Cpu cpu, Effort effort, int fileType) {
        Setting setting = new Setting(cpu, effort != Effort.LOW);
        Queue<MemorySegment> idle = IDLE.computeIfAbsent(setting, _ -> new ConcurrentLinkedQueue<>());
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(ADDRESS);
            MemorySegment message = arena.allocate(ADDRESS);
            MemorySegment machine = Objects.requireNonNullElseGet(idle.poll(), () -> targetMachine(setting, arena));
            MemorySegment context = LlvmC.LLVMContextCreate();
            try {
                MemorySegment text = arena.allocateFrom(withTarget(source, setting.cpu));
                MemorySegment buffer = LlvmC.LLVMCreateMemoryBufferWithMemoryRangeCopy(
                        text, text.byteSize() - 1, arena.allocateFrom("pixexpr"));
                check(LlvmC.LLVMParseIRInContext(context, buffer, result, message), message);
                MemorySegment module = result.get(ADDRESS, 0);
                // The code generator takes a module on trust, and may crash on a wrong one.
                check(LlvmC.LLVMVerifyModule(module, LlvmC.LLVMReturnStatusAction(), message), message);
                LlvmC.LLVMDisposeMessage(message.get(ADDRESS, 0));
                if (effort == Effort.LOOPS) {
                    transformLoops(module, machine, arena);
                }
                check(LlvmC.LLVMTargetMachineEmitToMemoryBuffer(machine, module, fileType, message, result), message);
                return takeBytes(result.get(ADDRESS, 0));
            } finally {
                LlvmC.LLVMContextDispose(context); // Frees the module too.
                idle.add(machine);
            }
        }
    }

    private static void transformLoops(MemorySegment module, MemorySegment machine, Arena arena) {
        MemorySegment options = LlvmC.LLVMCreatePassBuilderOptions();
        MemorySegment error = LlvmC.LLVMRunPasses(module, arena.allocateFrom(LOOP_PASSES), machine, options);
        LlvmC.LLVMDisposePassBuilderOptions(options);
        if (error.address() != 0) {
            LlvmC.LLVMConsumeError(error);
            throw new BackendException(
                    BackendException.Reason.FAILED, "this LLVM does not know the passes " + LOOP_PASSES);
        }
    }

    /** Returns a module as LLVM gets it. */
    public static String withTarget(String module, Cpu cpu) {
        return "target triple = \"" + cpu.triple() + "\"\n\n" + module;
    }

    private static MemorySegment targetMachine(Setting setting, Arena arena) {
        MemorySegment target = arena.allocate(ADDRESS);
        MemorySegment message = arena.allocate(ADDRESS);
        MemorySegment triple = arena.allocateFrom(setting.cpu.triple());
        check(LlvmC.LLVMGetTargetFromTriple(triple, target, message), message);
        return LlvmC.LLVMCreateTargetMachine(
                target.get(ADDRESS, 0),
                triple,
                arena.allocateFrom(setting.cpu.name()),
                arena.allocateFrom(setting.cpu.features()),
                setting.optimised ? LlvmC.LLVMCodeGenLevelDefault() : LlvmC.LLVMCodeGenLevelNone(),
                LlvmC.LLVMRelocPIC(),
                LlvmC.LLVMCodeModelSmall());
    }

    /** Returns a string that LLVM has allocated, and frees it. */
    private static String take(MemorySegment message) {
        String text = message.reinterpret(Long.MAX_VALUE).getString(0);
        LlvmC.LLVMDisposeMessage(message);
        return text;
    }

    private static byte[] takeBytes(MemorySegment buffer) {
        try {
            return LlvmC.LLVMGetBufferStart(buffer)
                    .reinterpret(LlvmC.LLVMGetBufferSize(buffer))
                    .toArray(JAVA_BYTE);
        } finally {
            LlvmC.LLVMDisposeMemoryBuffer(buffer);
        }
    }

    private static void check(int failed, MemorySegment message) {
        if (failed != 0) {
            throw new BackendException(
                    BackendException.Reason.FAILED,
                    "LLVM could not compile the program: "
                            + take(message.get(ADDRESS, 0)).strip());
        }
    }
}
