package dev.pixexpr.optimizer.run;

import dev.pixexpr.backend.Job;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.optimizer.lanes.LaneOp;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The planes of one job by slot: the caller's where they will do, and otherwise scratch from first use to last. */
final class PlaneSet implements AutoCloseable {
    private final List<PlaneRef> refs;
    private final Job job;
    private final boolean needsNativeMemory;
    private final @Nullable Plane[] planes;
    private final @Nullable Scratch[] borrowed;

    /** Starts with the planes that every job shares. */
    PlaneSet(List<PlaneRef> refs, @Nullable Plane[] shared, Job job, boolean needsNativeMemory) {
        this.refs = refs;
        this.job = job;
        this.needsNativeMemory = needsNativeMemory;
        planes = shared.clone();
        borrowed = new Scratch[shared.length];
    }

    /** Returns the bytes that {@link #lay} needs. */
    static long bytes(PlaneType type) {
        return stride(type) * type.height() + Routine.TABLE_PADDING;
    }

    /** Makes a plane of the runner's own. */
    static Plane lay(PlaneType type, MemorySegment memory) {
        return Plane.wrap(type, memory, stride(type));
    }

    /** An odd number of cache lines keeps the rows of a stencil out of each other's sets in the cache. */
    static long stride(PlaneType type) {
        long stride = (Math.ceilDiv(type.rowBytes(), Scratch.ALIGNMENT) | 1L) * Scratch.ALIGNMENT;
        return isIndexable(type, stride) ? stride : type.rowBytes();
    }

    private static boolean isIndexable(PlaneType type, long stride) {
        return stride / type.sample().bytes() <= LaneOp.Pitch.largest(type);
    }

    PlaneRef ref(int slot) {
        return refs.get(slot);
    }

    Plane get(int slot) {
        return Objects.requireNonNull(planes[slot]);
    }

    /** Makes sure that a plane is there. */
    void open(int slot) {
        if (planes[slot] != null) {
            return;
        }
        PlaneRef ref = refs.get(slot);
        Plane given = ref instanceof PlaneRef.Input || ref instanceof PlaneRef.Output ? job.plane(ref) : null;
        if (given != null
                && (given.memory().isNative() || !needsNativeMemory)
                && isIndexable(ref.type(), given.stride())) {
            planes[slot] = given;
            return;
        }
        PlaneType type = job.type(ref);
        Scratch scratch = Scratch.take(bytes(type));
        borrowed[slot] = scratch;
        planes[slot] = lay(type, scratch.memory());
        if (given != null && ref instanceof PlaneRef.Input) {
            get(slot).copyFrom(given);
        }
    }

    /** Ends the use of a plane. An output that had to be computed elsewhere now goes to its place. */
    void finish(int slot) {
        if (borrowed[slot] instanceof Scratch scratch) {
            if (refs.get(slot) instanceof PlaneRef.Output output) {
                job.plane(output).copyFrom(get(slot));
            }
            borrowed[slot] = null;
            scratch.close();
        }
    }

    @Override
    public void close() {
        for (Scratch scratch : borrowed) {
            if (scratch != null) {
                scratch.close();
            }
        }
    }
}
