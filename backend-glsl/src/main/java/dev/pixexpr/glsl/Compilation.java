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

    /**
     * Runs the compilation of a plan's shaders on a thread with a large stack, and waits for it.
     *
     * @throws BackendException if a shader is too large
     */
    static <T> T run(Plan plan, Dialect dialect, Supplier<T> compiler) {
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
        try {
            return CompletableFuture.supplyAsync(
                            compiler,
                            task -> Thread.ofPlatform()
                                    .name("pixexpr-glsl-compiler")
                                    .daemon()
                                    .stackSize(STACK_BYTES)
                                    .start(task))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
