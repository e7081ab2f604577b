package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.conformance.cases.Runner;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where programs run. */
final class EngineOptions {
    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "auto (the default), or one that `backends` lists: llvm, glsl, java, reference ...")
    private String backend = "auto";

    @Mixin
    private ThreadsOption threads = new ThreadsOption();

    @Mixin
    private BackendOptions backendOptions = new BackendOptions();

    /** Returns the name of the backend. */
    String backend() {
        return BackendOptions.installed(backend);
    }

    /** Returns how many threads may compute. */
    int threads() {
        return threads.count();
    }

    /** Returns the engine, whose warnings go to standard error. */
    Engine engine(Streams streams) {
        return backendOptions
                .engines(List.of(backend), streams)
                .firstEntry()
                .getValue()
                .withThreads(threads());
    }

    /** Returns a runner on the engine, which no scenario's options override. */
    Runner runner(Engine engine) {
        return backendOptions.runner(engine);
    }
}
