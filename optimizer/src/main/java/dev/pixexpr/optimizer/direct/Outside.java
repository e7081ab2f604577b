package dev.pixexpr.optimizer.direct;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.CheckFailedException;
import dev.pixexpr.backend.Job;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Plane;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.ArrayRef;
import dev.pixexpr.ir.Evaluator;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Limits;
import dev.pixexpr.ir.PlaneRef;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the lanes of a strip reach beside their values: the job, its planes, their places and their arrays. */
final class Outside implements Evaluator.Surroundings {
    private final Kernel.Kind kind;
    private final Job job;
    private final Map<PlaneRef, Plane> planes;

    /** If pixels write elsewhere: for each sample the last of them, in their order, that has written it. */
    private final @Nullable Plane writers;

    private final int[] columns;
    private final int[] rows;
    private final Lanes strip;
    private final Map<ArrayRef, Elements[]> arrays = new HashMap<>();

    /** For a frame kernel: its operands and its result. */
    private final int[][] scalars = new int[4][1];

    private static final class Elements {
        int[] room;
        int length;

        Elements(int length) {
            room = new int[length];
            this.length = length;
        }

        void resize(int other) {
            if (other > room.length) {
                room = Arrays.copyOf(room, Math.clamp(2L * room.length, other, Limits.FRAME_ELEMENTS));
            }
            Arrays.fill(room, Math.min(length, other), other, 0);
            length = other;
        }
    }

    Outside(Kernel.Kind kind, Job job, Map<PlaneRef, Plane> planes, @Nullable Plane writers, int width) {
        this.kind = kind;
        this.job = job;
        this.planes = planes;
        this.writers = writers;
        columns = new int[width];
        rows = new int[width];
        strip = new Lanes(width);
        Arrays.setAll(strip.numbers, lane -> lane);
    }

    /** Starts on so many pixels from one on, counted row by row, and returns their lanes. */
    Lanes start(int pixel, int count, int planeWidth) {
        for (int lane = 0; lane < count; lane++) {
            columns[lane] = (pixel + lane) % planeWidth;
            rows[lane] = (pixel + lane) / planeWidth;
        }
        arrays.clear();
        strip.count = count;
        return strip;
    }

    void stopIfCancelled() {
        job.stopIfCancelled();
    }

    @Override
    public void beforeRound() {
        stopIfCancelled();
    }

    @Override
    public int access(Access op, int a, int b, int c) {
        stopIfCancelled();
        scalars[0][0] = a;
        scalars[1][0] = b;
        scalars[2][0] = c;
        access(op, strip, scalars[3], scalars[0], scalars[1], scalars[2]);
        return scalars[3][0];
    }

    /** Carries out an op in some lanes. One that has no result leaves that array alone. */
    void access(Access op, Lanes lanes, int[] result, int[] a, int[] b, int[] c) {
        switch (op) {
            case Access.Position axis -> lanes.copy(axis == Access.Position.COLUMN ? columns : rows, result);
            case Access.Scalar scalar ->
                Arrays.fill(result, lanes.start(), lanes.end(), Float.floatToIntBits(job.scalar(scalar)));
            case Access.Read(PlaneRef plane, Boundary boundary) -> read(plane(plane), boundary, lanes, result, a, b);
            case Access.Store() -> write(plane(((Kernel.Filling) kind).target()), lanes, columns, rows, a);
            case Access.Write(PlaneRef plane) -> write(plane(plane), lanes, a, b, c);
            case Access.Check check -> {
                for (int i = 0; i < lanes.count; i++) {
                    int lane = lanes.numbers[i];
                    if (a[lane] == 0) {
                        throw new CheckFailedException(check, kind, columns[lane], rows[lane]);
                    }
                }
            }
            case Access.SetProperty change -> job.setProperty((Kernel.Frame) kind, change, Float.intBitsToFloat(a[0]));
            case Access.ArrayOp onArray -> {
                try {
                    onArray(onArray, lanes, result, a, b);
                } catch (OutOfMemoryError e) {
                    throw new BackendException(
                            BackendException.Reason.FAILED,
                            "the program's arrays do not fit the Java heap (see -Xmx)",
                            e);
                }
            }
        }
    }

    private static void read(Plane plane, Boundary boundary, Lanes lanes, int[] result, int[] x, int[] y) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.numbers[i];
            result[lane] = plane.getBits(
                    boundary.resolve(x[lane], plane.type().width()),
                    boundary.resolve(y[lane], plane.type().height()));
        }
    }

    private void write(Plane plane, Lanes lanes, int[] x, int[] y, int[] bits) {
        int width = plane.type().width();
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.numbers[i];
            if (!isBelow(x[lane], width) || !isBelow(y[lane], plane.type().height())) {
                continue;
            }
            if (writers != null) {
                int pixel = rows[lane] * width + columns[lane];
                if (writers.getBits(x[lane], y[lane]) > pixel) {
                    continue;
                }
                writers.setBits(x[lane], y[lane], pixel);
            }
            plane.setBits(x[lane], y[lane], bits[lane]);
        }
    }

    private void onArray(Access.ArrayOp op, Lanes lanes, int[] result, int[] a, int[] b) {
        Elements[] all = arrays.computeIfAbsent(op.array(), this::allocate);
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.numbers[i];
            Elements array = all[lane];
            switch (op) {
                case Access.ArrayGet _ -> result[lane] = isBelow(a[lane], array.length) ? array.room[a[lane]] : 0;
                case Access.ArraySet _ -> {
                    if (isBelow(a[lane], array.length)) {
                        array.room[a[lane]] = b[lane];
                    }
                }
                case Access.ArrayClear _ -> Arrays.fill(array.room, 0, array.length, 0);
                case Access.ArrayResize _ -> array.resize(Math.clamp(a[lane], 0, Limits.FRAME_ELEMENTS));
                case Access.ArrayLength _ -> result[lane] = array.length;
            }
        }
    }

    private Elements[] allocate(ArrayRef array) {
        Elements[] all = new Elements[strip.count];
        Arrays.setAll(all, _ -> new Elements(array.length()));
        return all;
    }

    private Plane plane(PlaneRef ref) {
        return Objects.requireNonNull(planes.get(ref));
    }

    private static boolean isBelow(int index, int size) {
        return index >= 0 && index < size;
    }
}
