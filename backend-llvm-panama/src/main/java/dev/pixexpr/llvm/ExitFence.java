package dev.pixexpr.llvm;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.function.Supplier;

/**
 * Keeps an exit, as on Ctrl-C, from destroying LLVM's globals under a compilation, which would then crash. LLVM cannot
 * be interrupted and may take many seconds, so in that case the process skips the destructors of native libraries.
 */
final class ExitFence {
    private static int compilations;
    private static boolean exiting;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(ExitFence::beginExit, "pixexpr-llvm-exit"));
        } catch (IllegalStateException _) {
            // The caller is a shutdown hook, which the JVM waits for anyway.
        }
    }

    private ExitFence() {}

    static <T> T during(Supplier<T> compilation) {
        count(1);
        try {
            return compilation.get();
        } finally {
            count(-1);
        }
    }

    private static synchronized void beginExit() {
        exiting = true;
        count(0);
    }

    private static synchronized void count(int change) {
        compilations += change;
        if (exiting && compilations > 0) {
            skipDestructors();
        }
    }

    /** The handler that is added last runs first, and gets the exit status as its first argument. */
    private static void skipDestructors() {
        Linker linker = Linker.nativeLinker();
        SymbolLookup libc = linker.defaultLookup();
        libc.find("on_exit").ifPresent(onExit -> {
            try {
                var _ = (int) linker.downcallHandle(onExit, FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS))
                        .invokeExact(libc.findOrThrow("_exit"), MemorySegment.NULL);
            } catch (Throwable e) {
                throw new AssertionError("a downcall throws no checked exception", e);
            }
        });
    }
}
