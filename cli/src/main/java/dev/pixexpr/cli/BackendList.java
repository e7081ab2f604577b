package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.conformance.cases.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that runs on several backends. */
final class BackendList {
    @Option(names = "--backend", paramLabel = "NAME", split = ",", description = "The backends to compare.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private ThreadsOption threads = new ThreadsOption();

    @Mixin
    private BackendOptions options = new BackendOptions();

    boolean isGiven() {
        return !names.isEmpty();
    }

    /** Returns the engines by name: those that were asked for, or else the usual ones. */
    Map<String, Engine> engines(List<String> usual, Streams streams) {

        options.isolate();
        Map<String, Engine> engines = options.engines(isGiven() ? names : usual, streams);
        engines.replaceAll((_, engine) -> engine.withThreads(threads.count()));
        return engines;
    }

    int threads() {
        return threads.count();
    }

    /** Returns a runner on one of the engines, whose options no scenario overrides. */
    Runner runner(Engine engine) {
        return options.runner(engine);
    }
}
