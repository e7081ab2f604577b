package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.cli.usage.UsageException;
import dev.pixexpr.conformance.cases.PlaneMemory;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.tools.Backends;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that are passed on to a backend. */
final class BackendOptions {
    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description = "The Vulkan device of glsl, as `backends` lists it.")
    private @Nullable String device;

    @Option(
            names = {"-O", "--backend-option"},
            paramLabel = "NAME=VALUE",
            description = "An option of the backend.")
    private Map<String, String> options = new LinkedHashMap<>();

    /** What backends that have these options get unless the user says otherwise. */
    private Map<String, String> defaults = Map.of();

    /** Makes each filter get code of its own, compiled there and then, as a comparison needs. */
    void isolate() {
        defaults = Runner.ISOLATED;
    }

    Map<String, String> values() {
        Map<String, String> all = new LinkedHashMap<>(options);
        if (device != null) {
            all.put("device", device);
        }
        return all;
    }

    /** Returns the name of an installed backend, or {@code auto}, from any letter case. */
    static String installed(String given) {
        String name = given.toLowerCase(Locale.ROOT);
        if (Backends.behind(name).isEmpty()) {
            throw new UsageException("there is no backend `" + given + "`; choose from " + Backends.AUTO + ", "
                    + String.join(", ", Engine.backendNames()));
        }
        return name;
    }

    /** Returns an engine for each name, with the options that are its own. Each option must be somebody's. */
    SequencedMap<String, Engine> engines(List<String> names, Streams streams) {
        List<String> found = names.stream().map(BackendOptions::installed).toList();
        BackendOption.check(
                values(),
                found.stream()
                        .flatMap(name -> Backends.behind(name).stream())
                        .distinct()
                        .toList());
        SequencedMap<String, Engine> engines = new LinkedHashMap<>();
        found.forEach(name -> engines.put(name, engine(name).withWarnings(streams::report)));
        return engines;
    }

    /** Returns a runner on an engine, which keeps these options whatever a scenario asks for. */
    Runner runner(Engine engine) {
        return new Runner(engine, PlaneMemory.NATIVE, values().keySet());
    }

    private Engine engine(String name) {
        Map<String, String> all = new LinkedHashMap<>(defaults);
        all.putAll(values());
        Engine engine = Engine.named(name);
        for (Backend backend : Backends.behind(name)) {
            for (Map.Entry<String, String> option :
                    BackendOption.select(all, backend).entrySet()) {
                engine = engine.withOption(option.getKey(), option.getValue());
            }
        }
        return engine;
    }
}
