package dev.pixexpr.glsl;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendException.Reason;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.glsl.shader.Dialect;
import dev.pixexpr.glsl.shader.Plan;
import dev.pixexpr.glsl.shader.Status;
import dev.pixexpr.glsl.vulkan.Adapter;
import dev.pixexpr.glsl.vulkan.Cleanup;
import dev.pixexpr.glsl.vulkan.Device;
import dev.pixexpr.glsl.vulkan.ShaderInterface;
import dev.pixexpr.glsl.vulkan.Validation;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A program on a device. Each job borrows a {@link Workspace}, so one's copying overlaps another's computing. */
final class GlslExecutable implements Executable {
    /** One to fill, one at work, one queued and one to empty. */
    private static final int FRAMES_IN_FLIGHT = 4;

    private final Plan plan;
    private final Cleanup cleanup;
    private final Device device;
    private final ShaderInterface shaders;
    private final List<Pipeline> pipelines;
    private final Semaphore vacancies = new Semaphore(FRAMES_IN_FLIGHT, true);
    private final Deque<Workspace> idle = new ConcurrentLinkedDeque<>();
    private @Nullable List<Pipeline> softwarePipelines;

    private GlslExecutable(Plan plan, Adapter adapter, Dialect dialect, Cleanup cleanup) {
        this.plan = plan;
        this.cleanup = cleanup;
        device = Device.open(adapter, cleanup);
        shaders = new ShaderInterface(device, cleanup, plan.bindings().size(), Workspace.PUSHED_WORDS);
        pipelines = Pipeline.compile(plan, dialect, shaders, cleanup);
        Validation.requireSilence();
    }

    static Executable create(Plan plan, Adapter adapter, Dialect dialect) {
        requireRoom(plan, adapter);
        return Cleanup.build(cleanup -> new GlslExecutable(plan, adapter, dialect, cleanup));
    }

    @Override
    public void run(Job job) {
        try {
            vacancies.acquire();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the run was interrupted");
        }
        Workspace workspace = idle.poll();
        try {
            if (workspace == null) {
                workspace = Cleanup.build(owner -> new Workspace(plan, device, shaders, owner));
            }
            run(job, workspace);
        } finally {
            if (workspace != null) {
                idle.push(workspace);
            }
            vacancies.release();
        }
    }

    @Override
    public void close() {
        idle.forEach(Workspace::close);
        cleanup.close();
        Validation.requireSilence();
    }

    private void run(Job job, Workspace workspace) {
        workspace.load(job);
        Status status = workspace.run(pipelines, job);
        if (status.code() == Status.UNDERFLOW) {
            status = workspace.run(softwarePipelines(), job);
        }
        Validation.requireSilence();
        switch (status.code()) {
            case Status.OK -> workspace.store(job);
            case Status.STOPPED -> throw new CancellationException("the run was interrupted");
            case Status.LOOP_CAP ->
                throw new BackendException(
                        Reason.FAILED,
                        "the program loops for longer than the driver of "
                                + device.adapter().name()
                                + " allows; if its loops do end, use a newer driver or another backend");
            default -> throw plan.failedCheck(status);
        }
    }

    /** Most programs never meet a subnormal, so these wait for the first that does. */
    private synchronized List<Pipeline> softwarePipelines() {
        if (softwarePipelines == null) {
            softwarePipelines = Pipeline.compile(plan, Dialect.SOFTWARE, shaders, cleanup);
        }
        return softwarePipelines;
    }

    private static void requireRoom(Plan plan, Adapter adapter) {
        for (Plan.Binding binding : plan.bindings()) {
            if (binding.bytes() > adapter.maxBufferBytes()) {
                throw tooLarge(
                        "a plane needs a buffer of %,d bytes", binding.bytes(), adapter, adapter.maxBufferBytes());
            }
        }
        if (plan.bindings().size() > adapter.maxBuffers()) {
            throw tooLarge("the planes need %,d buffers", plan.bindings().size(), adapter, adapter.maxBuffers());
        }
    }

    private static BackendException tooLarge(String need, long amount, Adapter adapter, long limit) {
        String message =
                String.format(Locale.ROOT, need + ", but the limit of %s is %,d", amount, adapter.name(), limit);
        return new BackendException(Reason.FAILED, message);
    }
}
