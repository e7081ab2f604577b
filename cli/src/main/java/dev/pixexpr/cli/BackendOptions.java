package dev.pixexpr.cli;

import dev.pixexpr.Engine;
import java.util.LinkedHashMap;
import java.util.Map;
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

    Map<String, String> values() {
        Map<String, String> all = new LinkedHashMap<>(options);
        if (device != null) {
            all.put("device", device);
        }
        return all;
    }

    /** Returns the engine of that name, with these options. */
    Engine engine(String backend, Streams streams) {
        Engine engine = Engine.named(backend).withWarnings(streams::report);
        for (Map.Entry<String, String> option : values().entrySet()) {
            engine = engine.withOption(option.getKey(), option.getValue());
        }
        return engine;
    }
}
