package dev.pixexpr.llvm;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.llvm.bindings.LlvmC;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The process's ORC JIT, which links object files into executable memory. */
final class Jit {
    private static @Nullable Jit shared;

    private final MemorySegment jit;
    private final MemorySegment dylib;

    /** ORC never forgets a symbol's name, so the numbers in them are used again. */
    private final BitSet numbersInUse = new BitSet();

    private Jit() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(ADDRESS);
            check(LlvmC.LLVMOrcCreateLLJIT(result, MemorySegment.NULL));
            jit = result.get(ADDRESS, 0);
            dylib = LlvmC.LLVMOrcLLJITGetMainJITDylib(jit);
        }
    }

    static synchronized Jit shared() {
        if (shared == null) {
            shared = new Jit();
        }
        return shared;
    }

    synchronized Library newLibrary() {
        int number = numbersInUse.nextClearBit(0);
        numbersInUse.set(number);
        return new Library(number, LlvmC.LLVMOrcJITDylibCreateResourceTracker(dylib));
    }

    private static void check(MemorySegment error) {
        if (error.address() != 0) {
            MemorySegment message = LlvmC.LLVMGetErrorMessage(error);
            String text = message.reinterpret(Long.MAX_VALUE).getString(0);
            LlvmC.LLVMDisposeErrorMessage(message);
            throw new BackendException(BackendException.Reason.FAILED, "LLVM could not load native code: " + text);
        }
    }

    /** The code of one program, which is freed as a whole. */
    final class Library implements AutoCloseable {
        private final int number;
        private final MemorySegment tracker;
        private boolean closed;

        private Library(int number, MemorySegment tracker) {
            this.number = number;
            this.tracker = tracker;
        }

        /** Returns what the names of its functions must start with. */
        String prefix() {
            return "pixexpr" + number;
        }

        void define(ModuleWriter module) {
            MemorySegment object = CodeGenerator.object(module);
            synchronized (Jit.this) {
                check(LlvmC.LLVMOrcLLJITAddObjectFileWithRT(jit, tracker, object));
            }
        }

        MemorySegment find(String symbol) {
            synchronized (Jit.this) {
                try (Arena arena = Arena.ofConfined()) {
                    MemorySegment address = arena.allocate(JAVA_LONG);
                    check(LlvmC.LLVMOrcLLJITLookup(jit, address, arena.allocateFrom(symbol)));
                    return MemorySegment.ofAddress(address.get(JAVA_LONG, 0));
                }
            }
        }

        @Override
        public void close() {
            synchronized (Jit.this) {
                if (!closed) {
                    closed = true;
                    check(LlvmC.LLVMOrcResourceTrackerRemove(tracker));
                    LlvmC.LLVMOrcReleaseResourceTracker(tracker);
                    numbersInUse.clear(number);
                }
            }
        }
    }
}
