package dev.pixexpr.glsl;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendException.Reason;
import dev.pixexpr.glsl.shader.Dialect;
import dev.pixexpr.glsl.vulkan.Adapter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The backend's options.
 *
 * @param device the number of a device or a part of its name; null for the first
 * @param software whether all arithmetic is done in integers
 */
record Options(@Nullable String device, boolean software) {
    static Options parse(Map<String, String> options) {
        String arithmetic = options.getOrDefault("arithmetic", "auto");
        boolean software = arithmetic.equalsIgnoreCase("software");
        if (!software && !arithmetic.equalsIgnoreCase("auto")) {
            throw new BackendException(
                    Reason.UNAVAILABLE, "the option `arithmetic` is `auto` or `software`, not `" + arithmetic + "`");
        }
        return new Options(options.get("device"), software);
    }

    Adapter choose(List<Adapter> adapters) {
        if (device == null) {
            return adapters.getFirst();
        }
        // Names hold digits, so a mistaken number must not match one.
        boolean isNumber = device.matches("\\d{0,2}");
        StringJoiner known = new StringJoiner("; ");
        for (int i = 0; i < adapters.size(); i++) {
            String name = adapters.get(i).name();
            if (isNumber
                    ? device.equals(String.valueOf(i))
                    : name.toLowerCase(Locale.ROOT).contains(device.toLowerCase(Locale.ROOT))) {
                return adapters.get(i);
            }
            known.add(i + ": " + name);
        }
        throw new BackendException(
                Reason.UNAVAILABLE, "there is no Vulkan device `" + device + "`; the devices are " + known);
    }

    Dialect dialect(Adapter adapter) {
        return software ? Dialect.SOFTWARE : Probe.dialect(adapter);
    }
}
