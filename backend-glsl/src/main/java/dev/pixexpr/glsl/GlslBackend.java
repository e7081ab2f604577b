package dev.pixexpr.glsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.glsl.shader.FloatPolicy;
import dev.pixexpr.glsl.shader.ShaderPlan;
import dev.pixexpr.glsl.shader.ShaderWriter;
import dev.pixexpr.glsl.shader.Spirv;
import dev.pixexpr.glsl.vulkan.Device;
import dev.pixexpr.glsl.vulkan.VulkanAdapter;
import dev.pixexpr.glsl.vulkan.VulkanInstance;
import dev.pixexpr.ir.Program;
import dev.pixexpr.optimizer.Lowering;
import dev.pixexpr.resource.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Runs programs as compute shaders on Vulkan. Its options are {@code device}, a number or part of a name
 * from {@link #describe}, and {@code arithmetic}, which is {@code auto} or {@code software}.
 */
public final class GlslBackend implements Backend {
    private static final String GLSL = "glsl";
    private static final String SPIRV = "spirv";

    /** Called by the service loader. */
    public GlslBackend() {}

    @Override
    public String name() {
        return "glsl";
    }

    @Override
    public List<BackendOption> options() {
        return List.of(
                new BackendOption("device", "a number or a part of a name", _ -> true),
                BackendOption.oneOf("arithmetic", "auto", "software"));
    }

    @Override
    public List<String> describe(Map<String, String> options) {
        GlslOptions chosen = GlslOptions.parse(options);
        List<VulkanAdapter> adapters = VulkanInstance.adapters();
        VulkanAdapter adapter = chosen.choose(adapters);
        List<String> lines = new ArrayList<>();
        for (VulkanAdapter each : adapters) {
            lines.add("device " + lines.size() + (each == adapter ? " (in use): " : ": ") + each.name() + "; "
                    + word(each.kind()) + "; " + each.driver());
        }
        lines.add("arithmetic: " + describe(chosen.policy(adapter)));
        return lines;
    }

    @Override
    public Executable compile(Program program, Map<String, String> options) {
        GlslOptions chosen = GlslOptions.parse(options);
        ShaderPlan plan = plan(program);
        VulkanAdapter adapter = chosen.choose(VulkanInstance.adapters());
        try (Resources meanwhile = new Resources()) {
            // Opening a card takes long, so the probe and the program use the same device.
            var _ = Device.open(adapter, meanwhile);
            return GlslExecutable.create(plan, adapter, chosen.policy(adapter));
        }
    }

    @Override
    public List<String> forms() {
        return List.of(GLSL, SPIRV);
    }

    /** Needs Vulkan only if the options name a device, and then gives the code that runs there. */
    @Override
    public byte[] emit(Program program, String form, Map<String, String> options) {
        if (!forms().contains(form)) {
            return Backend.super.emit(program, form, options);
        }
        GlslOptions chosen = GlslOptions.parse(options);
        ShaderPlan plan = plan(program);
        FloatPolicy portable = chosen.software() ? FloatPolicy.SOFTWARE : FloatPolicy.PROMISED;
        FloatPolicy policy =
                chosen.device() == null ? portable : chosen.policy(chosen.choose(VulkanInstance.adapters()));
        String source = ShaderWriter.write(plan, plan.tasks(), policy);
        if (form.equals(GLSL)) {
            return source.getBytes(UTF_8);
        }
        CompiledPlan.requireModest(plan, policy);
        return NativeCalls.WORK.compile(() -> Spirv.compile(source), _ -> {});
    }

    private static ShaderPlan plan(Program program) {
        HostKernel.requireNoSamples(program);
        return new ShaderPlan(Lowering.optimize(program));
    }

    private static String describe(FloatPolicy policy) {
        if (policy.equals(FloatPolicy.SOFTWARE)) {
            return "software";
        }
        String exceptions =
                policy.software().stream().sorted().map(GlslBackend::word).collect(Collectors.joining(", "));
        return "the device's own" + (exceptions.isEmpty() ? "" : ", with " + exceptions + " in software")
                + (policy.watchesUnderflow() ? "; a frame that meets subnormals is redone in software" : "");
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
