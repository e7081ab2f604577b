package dev.pixexpr.glsl;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendException.Reason;
import dev.pixexpr.glsl.shader.Dialect;
import dev.pixexpr.glsl.shader.Plan;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Guards calls of native compilers, which cannot be interrupted and take the process down if their stack overflows. */
final class Compilation {
    /** The time that drivers take grows faster than a shader. */
    private static final long MAX_INSTRUCTIONS = 200_000;

    private static final long STACK_BYTES = 256L << 20;

    private Compilation() {}

    /** Declines a plan if one of its shaders is too large. */
    static void requireModest(Plan plan, Dialect dialect) {
        long size = plan.stages().stream()
                .mapToLong(stage -> stage.size(dialect))
                .max()
                .orElseThrow();
        if (size > MAX_INSTRUCTIONS) {
            throw new BackendException(
                    Reason.DECLINED,
                    String.format(
                            Locale.ROOT,
                            "the shader would have about %,d instructions, and the glsl backend's limit is %,d;"
                                    + " use llvm or java",
                            size,
                            MAX_INSTRUCTIONS));
        }
    }

    /** Runs a compiler on a thread with a large stack, and waits for it. */
    static <T> T run(Supplier<T> compiler) {
        Thread.Builder threads =
                Thread.ofPlatform().name("pixexpr-glsl-compiler").daemon().stackSize(STACK_BYTES);
        CompletableFuture<T> result = new CompletableFuture<>();
        try {
            ExitGuard.run(() -> result.completeAsync(compiler, threads::start).join());
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
