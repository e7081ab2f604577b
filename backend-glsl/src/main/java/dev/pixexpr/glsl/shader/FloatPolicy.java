package dev.pixexpr.glsl.shader;

import dev.pixexpr.ir.Basic;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How a shader gets exact floats on one device.
 *
 * @param controls the execution modes that it declares
 * @param software the ops that it does in integers
 * @param watchesUnderflow whether it gives up with {@link Status#UNDERFLOW} where it meets a subnormal
 */
public record FloatPolicy(Set<FloatControl> controls, Set<Basic> software, boolean watchesUnderflow) {
    /** The ops that a device may get wrong. Each has a software form. */
    public static final List<Basic> FALLIBLE = Arrays.stream(Basic.values())
            .filter(op -> GlslSpelling.inSoftware(op) != null)
            .toList();

    /**
     * Exact on every device that has all the controls, by what Vulkan promises alone. They do not bind the roundings to
     * integral values, which may flush their operand and lose the sign of a zero.
     */
    public static final FloatPolicy PROMISED = new FloatPolicy(
            EnumSet.allOf(FloatControl.class),
            Set.of(Basic.DIV, Basic.SQRT, Basic.FMA, Basic.FLOOR, Basic.CEIL, Basic.TRUNC, Basic.RINT),
            false);

    /** Exact on every device. */
    public static final FloatPolicy SOFTWARE = new FloatPolicy(Set.of(), Set.copyOf(FALLIBLE), false);

    /** Copies the sets. */
    public FloatPolicy {
        controls = Set.copyOf(controls);
        software = Set.copyOf(software);
    }

    /** Returns whether no op is left to the device's floats. */
    boolean isAllInSoftware() {
        return software.containsAll(FALLIBLE);
    }
}
