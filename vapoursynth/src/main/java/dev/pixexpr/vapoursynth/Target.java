package dev.pixexpr.vapoursynth;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.DeclinedException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Spec;
import dev.pixexpr.vapoursynth.host.BadCallException;
import dev.pixexpr.vapoursynth.host.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a filter runs on.
 *
 * @param backend a backend's name, or {@code auto}
 * @param device the option of that name, or null
 */
record Target(String backend, @Nullable String device) {
    private static final String AUTO = "auto";

    /** Reads the arguments {@code backend} and {@code device}. */
    static Target of(Values arguments) {
        String backend = Objects.requireNonNullElse(arguments.text("backend"), AUTO);
        if (!backend.equals(AUTO) && !Engine.backendNames().contains(backend)) {
            throw new BadCallException("there is no backend `" + backend + "`; there are auto, "
                    + String.join(", ", Engine.backendNames()));
        }
        return new Target(backend, arguments.text("device"));
    }

    /**
     * Compiles for one thread a frame, because the host runs a frame on each of its own. Here {@code auto} goes to
     * {@code llvm} at once: a clip has many frames, and its code is probably in the cache on disk.
     *
     * @param warns whether the program's own warnings are wanted
     */
    Filter compile(Spec spec, boolean warns) {
        try {
            return engine(backend.equals(AUTO) ? "llvm" : backend, warns).compile(spec);
        } catch (DeclinedException | BackendFailureException e) {
            if (e instanceof BackendFailureException && !backend.equals(AUTO)) {
                throw e;
            }
            Warnings.add("warning[fallback]: using another backend: " + e.getMessage());
            return engine(backend.equals(AUTO) ? "java" : AUTO, warns).compile(spec);
        }
    }

    private Engine engine(String name, boolean warns) {
        Engine engine = Engine.named(name).withThreads(1).withWarnings(warning -> {
            if (warns || warning.kind() == Diagnostic.Code.FALLBACK) {
                Warnings.add(warning);
            }
        });
        if (name.equals("llvm") || name.equals("java")) {
            // A clip has many frames of one size.
            engine = engine.withOption("sizes", "first");
        }
        return device == null || !name.equals(backend) ? engine : engine.withOption("device", device);
    }
}
