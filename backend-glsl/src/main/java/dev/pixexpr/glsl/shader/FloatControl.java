package dev.pixexpr.glsl.shader;

/** The execution modes of SPV_KHR_float_controls that a shader declares where the device offers them. */
public enum FloatControl {
    DENORM_PRESERVE(4464, 4459),
    SIGNED_ZERO_INF_NAN_PRESERVE(4466, 4461),
    ROUNDING_MODE_RTE(4467, 4462);

    private final int capability;
    private final int mode;

    FloatControl(int capability, int mode) {
        this.capability = capability;
        this.mode = mode;
    }

    String declaration() {
        return "spirv_execution_mode(extensions = [\"SPV_KHR_float_controls\"], capabilities = [" + capability + "], "
                + mode + ", 32); " + Lines.comment(this);
    }
}
