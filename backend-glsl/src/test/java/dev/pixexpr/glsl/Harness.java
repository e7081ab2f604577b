package dev.pixexpr.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Source;
import dev.pixexpr.Syntax;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.glsl.shader.FloatPolicy;
import dev.pixexpr.glsl.shader.ShaderPlan;
import dev.pixexpr.glsl.vulkan.Device;
import dev.pixexpr.glsl.vulkan.VulkanAdapter;
import dev.pixexpr.glsl.vulkan.VulkanInstance;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.Property;
import dev.pixexpr.interpreter.ReferenceBackend;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Program;
import dev.pixexpr.resource.Resources;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** Compiles postfix, and runs it on noise. Every test reaches Vulkan through here, with the validation layer on. */
public final class Harness {
    static {
        System.setProperty("pixexpr.glsl.validate", "true");
    }

    public static final GlslBackend BACKEND = new GlslBackend();

    private Harness() {}

    /** Returns the preferred device. */
    public static VulkanAdapter adapter() {
        return VulkanInstance.adapters().getFirst();
    }

    /** Returns the preferred device, described as another. */
    public static VulkanAdapter disguised(String name, VulkanAdapter.Kind kind, long maxBufferBytes, long maxBuffers) {
        VulkanAdapter real = adapter();
        return new VulkanAdapter(
                real.handle(),
                name,
                real.driver(),
                kind,
                real.queueFamily(),
                real.controls(),
                maxBufferBytes,
                maxBuffers);
    }

    public static FrameType type(String format, int width, int height) {
        return new FrameType(Format.of(format), width, height);
    }

    public static Program program(FrameType type, String text) {
        return program(type, new Source("test", text), Mode.PIXEL, null);
    }

    static Program program(FrameType type, Source source, Mode mode, Integer maxSteps) {
        FilterSpec spec = FilterSpec.of(Syntax.POSTFIX, List.of(source))
                .withMode(mode)
                .withInputs(type, type)
                .withParameter("gain", 1);
        return Translation.of(maxSteps == null ? spec : spec.withMaxSteps(maxSteps))
                .graph()
                .stages()
                .getFirst()
                .program();
    }

    /** Runs on frames that differ with the input, the offset and the number. */
    static List<Frame> run(Executable executable, Program program, int number) {
        return run(executable, program, number, noise(program, number));
    }

    private static List<Frame> run(Executable executable, Program program, int number, Job.Inputs inputs) {
        List<Frame> outputs =
                program.outputs().stream().map(type -> noise(type, -1)).toList();
        executable.run(new Job(
                inputs,
                outputs,
                number,
                Map.of("gain", 0.25f * number),
                Workers.SERIAL,
                Thread.currentThread()::isInterrupted));
        return outputs;
    }

    /** Runs on inputs that are all the same frame. */
    public static Frame run(Executable executable, Frame input) {
        Frame output = Frame.allocate(input.type());
        executable.run(new Job((_, _) -> input, output, 0, Map.of(), Workers.SERIAL));
        return output;
    }

    static void assertMatchesReference(Executable executable, Program program, int number) {
        assertMatchesReference(executable, program, number, noise(program, number));
    }

    static void assertMatchesReference(Executable executable, Program program, int number, Job.Inputs inputs) {
        List<Frame> expected = run(new ReferenceBackend().compile(program, Map.of()), program, number, inputs);
        List<Frame> actual = run(executable, program, number, inputs);
        for (PlaneRef.Output plane : program.outputPlanes()) {
            assertThat(actual.get(plane.frame()).properties())
                    .isEqualTo(expected.get(plane.frame()).properties());
            assertThat(bits(actual.get(plane.frame()).plane(plane.plane())))
                    .as("%s", plane)
                    .isDeepEqualTo(bits(expected.get(plane.frame()).plane(plane.plane())));
        }
    }

    /** Compiles a program as it is written, for the preferred device described as a card with memory of its own. */
    static Executable onACard(Program program) {
        VulkanAdapter card = disguised("card", VulkanAdapter.Kind.DISCRETE, 1 << 27, 8);
        return GlslExecutable.create(new ShaderPlan(program), card, ArithmeticProbe.policy(adapter()));
    }

    private static Job.Inputs noise(Program program, int number) {
        return (clip, offset) -> noise(program.inputs().get(clip), clip * 1000L + number + offset);
    }

    private static int[][] bits(Plane plane) {
        int[][] rows = new int[plane.type().height()][plane.type().width()];
        for (int y = 0; y < rows.length; y++) {
            plane.getRowBits(y, rows[y]);
        }
        return rows;
    }

    /** Every bit is random, so floats include NaNs and subnormals. */
    static Frame noise(FrameType type, long seed) {
        Random random = new Random(seed);
        Frame frame = Frame.allocate(type);
        for (Plane plane : frame.planes()) {
            for (int y = 0; y < plane.type().height(); y++) {
                plane.setRowBits(y, random.ints(plane.type().width()).toArray());
            }
        }
        frame.properties().put("Level", Property.of(seed));
        return frame;
    }

    /** Runs a job once, made from the memory of its status, and returns what that throws. */
    static Throwable runDirectly(Program program, FloatPolicy policy, Function<MemorySegment, Job> jobs) {
        ShaderPlan plan = new ShaderPlan(program);
        try (Resources owner = new Resources()) {
            Device device = Device.open(adapter(), owner);
            CompiledPlan code = CompiledPlan.compile(plan, policy, device, owner);
            FrameBuffers buffers = FrameBuffers.borrow(plan, device.pool(), owner);
            Job job = jobs.apply(buffers.all().getFirst().host());
            buffers.load(job);
            return catchThrowable(new DeviceRun(code, buffers, code.shaders().createCommands(owner), job)::run);
        }
    }
}
