package dev.pixexpr.glsl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.pixexpr.backend.Job;
import dev.pixexpr.glsl.shader.Plan;
import dev.pixexpr.glsl.shader.Plan.Role;
import dev.pixexpr.glsl.shader.Stage;
import dev.pixexpr.glsl.shader.Status;
import dev.pixexpr.glsl.vulkan.Cleanup;
import dev.pixexpr.glsl.vulkan.Commands;
import dev.pixexpr.glsl.vulkan.Device;
import dev.pixexpr.glsl.vulkan.ShaderInterface;
import dev.pixexpr.glsl.vulkan.Storage;
import dev.pixexpr.glsl.vulkan.Storage.HostAccess;
import dev.pixexpr.image.Plane;
import dev.pixexpr.ir.PlaneRef;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;

/** The buffers and commands of one frame in flight. One job uses it at a time. */
final class Workspace implements AutoCloseable {
    /** The members of the shaders' {@code Slice}. */
    static final int PUSHED_WORDS = 3;

    private final Plan plan;
    private final Cleanup cleanup;
    private final List<Storage> buffers;
    private final Commands commands;
    private final MemorySegment status;

    Workspace(Plan plan, Device device, ShaderInterface shaders, Cleanup cleanup) {
        this.plan = plan;
        this.cleanup = cleanup;
        buffers = plan.bindings().stream()
                .map(binding -> Storage.create(device, cleanup, binding.bytes(), hostAccess(binding.role())))
                .toList();
        commands = shaders.createCommands(cleanup, buffers);
        status = buffers(Role.STATUS).getFirst().host();
    }

    /** Takes a job's inputs. */
    void load(Job job) {
        MemorySegment scalars = buffers(Role.SCALARS).getFirst().host();
        scalars.setAtIndex(JAVA_INT, 0, 0);
        plan.scalars()
                .forEach(
                        (scalar, word) -> scalars.setAtIndex(JAVA_INT, word, Float.floatToIntBits(job.scalar(scalar))));
        plan.places().forEach((plane, place) -> {
            if (plane instanceof PlaneRef.Input) {
                view(plane, place).copyFrom(job.plane(plane));
            }
        });
    }

    /** Runs the stages on the inputs that were loaded, until one fails. */
    Status run(List<Pipeline> pipelines, Job job) {
        status.fill((byte) 0);
        commands.begin();
        buffers(Role.SCALARS, Role.INPUTS).forEach(commands::upload);
        buffers(Role.INTERMEDIATES, Role.OUTPUTS).forEach(buffer -> commands.clear(buffer, buffer.bytes()));
        for (Pipeline pipeline : pipelines) {
            if (!runStage(pipeline, job)) {
                return status();
            }
        }
        buffers(Role.OUTPUTS).forEach(commands::download);
        submit(job);
        return status();
    }

    /** Hands the result of a run to its job. */
    void store(Job job) {
        plan.places().forEach((plane, place) -> {
            if (plane instanceof PlaneRef.Output) {
                job.plane(plane).copyFrom(view(plane, place));
            }
        });
    }

    @Override
    public void close() {
        cleanup.close();
    }

    /** Returns false if the run is known to have failed. */
    private boolean runStage(Pipeline pipeline, Job job) {
        if (pipeline.stage().scatters()) {
            clearWords(Role.WRITERS, pipeline.stage().pixels());
            if (!sweep(pipeline, true, job)) {
                return false;
            }
        }
        return sweep(pipeline, false, job);
    }

    private boolean sweep(Pipeline pipeline, boolean findsWriters, Job job) {
        Stage stage = pipeline.stage();
        Pace pace = pipeline.pace();
        int first = 0;
        while (first < stage.pixels()) {
            int count = Math.min(stage.pixels() - first, pace == null ? stage.maxSlice() : pace.pixels());
            if (stage.arrayWords() > 0) {
                clearWords(Role.ARRAYS, (long) stage.arrayWords() * count);
            }
            commands.dispatch(
                    pipeline.handle(), Math.ceilDiv(count, Stage.GROUP_SIZE), first, count, findsWriters ? 1 : 0);
            first += count;
            if (pace != null) {
                long start = System.nanoTime();
                submit(job);
                if (status().code() != Status.OK) {
                    return false;
                }
                pace.record(count, Duration.ofNanos(System.nanoTime() - start));
                commands.begin();
            }
        }
        return true;
    }

    private void submit(Job job) {
        job.stopIfCancelled();
        ExitGuard.run(() -> commands.run(() -> {
            // Vulkan does not promise that running shaders see this. If they do not, they finish their slice.
            if (job.isCancelled() || ExitGuard.isExiting()) {
                status.setAtIndex(JAVA_INT, 0, Status.STOPPED);
            }
        }));
    }

    private Status status() {
        return new Status(status.getAtIndex(JAVA_INT, 0), status.getAtIndex(JAVA_INT, 1));
    }

    private void clearWords(Role role, long words) {
        commands.clear(buffers(role).getFirst(), words * Integer.BYTES);
    }

    private Plane view(PlaneRef plane, Plan.Place place) {
        MemorySegment memory = buffers.get(place.binding()).host().asSlice(place.offset());
        return Plane.wrap(plane.type(), memory, plane.type().rowBytes());
    }

    private List<Storage> buffers(Role... roles) {
        return plan.bindings().stream()
                .filter(binding -> List.of(roles).contains(binding.role()))
                .map(binding -> buffers.get(binding.index()))
                .toList();
    }

    private static HostAccess hostAccess(Role role) {
        return switch (role) {
            case STATUS -> HostAccess.SHARES;
            case SCALARS, INPUTS -> HostAccess.WRITES;
            case OUTPUTS -> HostAccess.READS;
            case INTERMEDIATES, WRITERS, ARRAYS -> HostAccess.NONE;
        };
    }
}
