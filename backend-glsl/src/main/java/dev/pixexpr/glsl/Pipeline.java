package dev.pixexpr.glsl;

import dev.pixexpr.glsl.shader.Dialect;
import dev.pixexpr.glsl.shader.Plan;
import dev.pixexpr.glsl.shader.ShaderWriter;
import dev.pixexpr.glsl.shader.Spirv;
import dev.pixexpr.glsl.shader.Stage;
import dev.pixexpr.glsl.vulkan.Cleanup;
import dev.pixexpr.glsl.vulkan.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage that the driver has compiled.
 *
 * @param stage what it runs
 * @param handle Vulkan's pipeline
 * @param pace null if the stage is sure to be quick, so that the host need not wait for it
 */
record Pipeline(Stage stage, long handle, @Nullable Pace pace) {
    /** Instructions, summed over all pixels. */
    private static final long QUICK_WORK = 1L << 32;

    /** Compiles every stage of a plan. The owner destroys the pipelines. */
    static List<Pipeline> compile(Plan plan, Dialect dialect, ShaderInterface shaders, Cleanup owner) {
        Compilation.requireModest(plan, dialect);
        List<Pipeline> pipelines = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            String source = ShaderWriter.write(plan, List.of(stage), dialect);
            long handle = Compilation.run(() -> shaders.createPipeline(owner, Spirv.compile(source)));
            boolean quick = !stage.loops() && (stage.size(dialect) + stage.arrayWords()) * stage.pixels() <= QUICK_WORK;
            pipelines.add(new Pipeline(stage, handle, quick ? null : new Pace(stage.maxSlice())));
        }
        return pipelines;
    }
}
