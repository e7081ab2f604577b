package dev.pixexpr.glsl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.glsl.shader.Binding.Role;
import dev.pixexpr.glsl.shader.BufferRange;
import dev.pixexpr.glsl.shader.ShaderPlan;
import dev.pixexpr.glsl.vulkan.BufferPool;
import dev.pixexpr.glsl.vulkan.DeviceBuffer;
import dev.pixexpr.glsl.vulkan.DeviceBuffer.HostAccess;
import dev.pixexpr.image.Plane;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.resource.Resources;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;

/**
 * The buffers of one frame in flight, as the host sees them.
 *
 * @param plan what lies where
 * @param all one for each of its bindings
 */
record FrameBuffers(ShaderPlan plan, List<DeviceBuffer> all) {
    /** Less is copied in the time that it takes to wake a thread. */
    private static final long MIN_BAND_BYTES = 256 << 10;

    /** Takes buffers from a pool until the borrower closes. */
    static FrameBuffers borrow(ShaderPlan plan, BufferPool pool, Resources borrower) {
        return new FrameBuffers(
                plan,
                plan.bindings().stream()
                        .map(binding -> pool.borrow(borrower, binding.bytes(), hostAccess(binding.role())))
                        .toList());
    }

    /** Takes a job's inputs. */
    void load(Job job) {
        MemorySegment scalars = memory(whole(Role.SCALARS).getFirst());
        scalars.setAtIndex(JAVA_INT, 0, 0);
        plan.scalars()
                .forEach(
                        (scalar, word) -> scalars.setAtIndex(JAVA_INT, word, Float.floatToIntBits(job.scalar(scalar))));
        copy(PlaneRef.Input.class, job::plane, this::view, job.workers());
    }

    /** Hands a job the planes that kernels have filled. */
    void store(Job job) {
        copy(PlaneRef.Output.class, this::view, job::plane, job.workers());
    }

    /** Returns the host's side of any plane but a stage. */
    Plane view(PlaneRef plane) {
        return Plane.wrap(plane.type(), memory(plan.range(plane)), plane.type().rowBytes());
    }

    MemorySegment memory(BufferRange range) {
        return buffer(range).host().asSlice(range.offset(), range.bytes());
    }

    DeviceBuffer buffer(BufferRange range) {
        return all.get(range.binding());
    }

    /** Returns the whole of each binding that has a role. */
    List<BufferRange> whole(Role role) {
        return plan.bindings().stream()
                .filter(binding -> binding.role() == role)
                .map(binding -> new BufferRange(binding.index(), 0, binding.bytes()))
                .toList();
    }

    /** Returns the first words of the one binding that has a role. */
    BufferRange start(Role role, long words) {
        return new BufferRange(whole(role).getFirst().binding(), 0, words * Integer.BYTES);
    }

    /** One thread copies more slowly than the bus to a card does, so the job's threads share the rows. */
    private void copy(
            Class<? extends PlaneRef> kind,
            Function<PlaneRef, Plane> sources,
            Function<PlaneRef, Plane> targets,
            Workers workers) {
        List<PlaneRef> planes = plan.planes().stream().filter(kind::isInstance).toList();
        List<Plane> from = planes.stream().map(sources).toList();
        List<Plane> to = planes.stream().map(targets).toList();
        long bytes =
                planes.stream().mapToLong(plane -> plan.range(plane).bytes()).sum();
        int bands = Math.clamp(bytes / MIN_BAND_BYTES, 1, workers.count());
        workers.run(bands, band -> {
            for (int i = 0; i < planes.size(); i++) {
                long height = from.get(i).type().height();
                for (int y = (int) (height * band / bands); y < height * (band + 1) / bands; y++) {
                    to.get(i).row(y).copyFrom(from.get(i).row(y));
                }
            }
        });
    }

    private static HostAccess hostAccess(Role role) {
        return switch (role) {
            case STATUS -> HostAccess.SHARES;
            case SCALARS, INPUTS -> HostAccess.WRITES;
            case OUTPUTS, TABLES, TALLY -> HostAccess.READS;
            case STAGES, WRITERS, ARRAYS -> HostAccess.NONE;
        };
    }
}
