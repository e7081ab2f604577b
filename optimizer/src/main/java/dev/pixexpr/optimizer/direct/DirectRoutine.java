package dev.pixexpr.optimizer.direct;

import dev.pixexpr.backend.Job;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.ArrayRef;
import dev.pixexpr.ir.Evaluator;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.optimizer.lanes.LaneKernel;
import dev.pixexpr.optimizer.run.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Interprets one kernel: in strips if it runs for each sample, and otherwise on scalars. */
final class DirectRoutine implements Routine {
    private static final int MAX_LANES = 512;

    /** Bounds the registers and the arrays of a thread. */
    private static final int MAX_WORDS = 1 << 22;

    private interface Body {
        void run(Job job, Map<PlaneRef, Plane> planes, int firstRow, int endRow);
    }

    private final Kernel kernel;
    private final List<PlaneRef> planes;
    private final List<PlaneRef> cleared = new ArrayList<>();
    private final @Nullable PlaneRef writers;
    private final Body body;

    DirectRoutine(Kernel kernel) {
        this.kernel = kernel;
        Set<PlaneRef> used = new LinkedHashSet<>(kernel.sources());
        List<Access.Write> writes = kernel.ops(Access.Write.class);
        writes.forEach(write -> used.add(write.plane()));
        if (kernel.kind() instanceof Kernel.PerSample kind) {
            PlaneType type = kind.target().type();
            writers = writes.isEmpty()
                    ? null
                    : new PlaneRef.Writers(new PlaneType(SampleType.U32, type.width(), type.height()));
            cleared.add(kind.target());
            if (writers != null) {
                cleared.add(writers);
            }
            body = inStrips();
        } else {
            writers = null;
            body = once();
        }
        used.addAll(cleared);
        planes = List.copyOf(used);
    }

    /** Returns what a runner must know of it. The kernel stands for its own lane code. */
    LaneKernel outline() {
        return new LaneKernel(kernel, kernel, 1, planes, cleared);
    }

    @Override
    public Call bind(Job job, List<Plane> bound) {
        Map<PlaneRef, Plane> byName = new HashMap<>();
        for (int i = 0; i < planes.size(); i++) {
            byName.put(planes.get(i), bound.get(i));
        }
        return new Call() {
            @Override
            public void run(int firstRow, int endRow) {
                body.run(job, byName, firstRow, endRow);
            }

            @Override
            public void close() {}
        };
    }

    private Body inStrips() {
        StripRun.Code code = new StripRun.Code(kernel);
        int words = code.registers().count()
                + kernel.arrays().stream().mapToInt(ArrayRef::length).sum();
        int most = Math.clamp(MAX_WORDS / (1 + words), 1, MAX_LANES);
        return (job, bound, firstRow, endRow) -> {
            int width =
                    Objects.requireNonNull(bound.get(kernel.target())).type().width();
            int end = endRow * width;
            int lanes = Math.min(most, end - firstRow * width);
            Outside outside = new Outside(kernel.kind(), job, bound, bound.get(writers), lanes);
            StripRun run = new StripRun(code, outside, lanes);
            for (int pixel = firstRow * width; pixel < end; pixel += lanes) {
                run.run(outside.start(pixel, Math.min(lanes, end - pixel), width));
            }
        };
    }

    private Body once() {
        Evaluator evaluator = new Evaluator(kernel);
        return (job, bound, _, _) -> {
            Outside outside = new Outside(kernel.kind(), job, bound, null, 1);
            var _ = outside.start(0, 1, 1);
            var _ = evaluator.run(outside);
        };
    }
}
