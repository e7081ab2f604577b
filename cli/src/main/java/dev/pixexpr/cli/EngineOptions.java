package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.conformance.cases.Runner;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where programs run. */
final class EngineOptions {
    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "auto (the default), or one that `backends` lists: llvm, glsl, java, reference ...")
    private String backend = "auto";

    @Option(names = "--threads", paramLabel = "N", description = "Threads that compute; by default one a processor.")
    private @Nullable Integer threads;

    @Mixin
    private BackendOptions backendOptions = new BackendOptions();

    /** Returns the name of the backend. */
    String backend() {
        return BackendOptions.installed(backend);
    }

    /** Returns how many threads may compute. */
    int threads() {
        return threads == null ? Runtime.getRuntime().availableProcessors() : threads;
    }

    /** Returns the engine, whose warnings go to standard error. */
    Engine engine(Streams streams) {
        if (threads != null && threads < 1) {
            throw new UsageException("--threads is at least 1, not " + threads);
        }
        Engine engine =
                backendOptions.engines(List.of(backend), streams).firstEntry().getValue();
        return threads == null ? engine : engine.withThreads(threads);
    }

    /** Returns a runner on the engine, which no scenario's options override. */
    Runner runner(Engine engine) {
        return backendOptions.runner(engine);
    }
}
