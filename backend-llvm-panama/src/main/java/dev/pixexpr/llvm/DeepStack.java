package dev.pixexpr.llvm;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs native code on a stack of a known size, as that of a caller's thread may be small. */
final class DeepStack {
    private DeepStack() {}

    /** Waits for the code even if the caller is interrupted, as it may be using the caller's memory. */
    static <T> T call(long bytes, Supplier<T> code) {
        try {
            return CompletableFuture.supplyAsync(code, task -> new Thread(null, task, "pixexpr-llvm", bytes).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
