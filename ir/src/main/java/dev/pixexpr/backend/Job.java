package dev.pixexpr.backend;

import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.Property;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Sides;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * The output frames of one frame number, and all that goes into them.
 *
 * <p>Whoever makes a job promises that its planes stay alive and are open to all its workers, that no plane that a
 * kernel fills shares memory with another, and that each output already has the properties it should start with. Planes
 * may be on the heap.
 */
public final class Job {
    /** Supplies input frames. */
    @FunctionalInterface
    public interface Inputs {
        /** Returns the frame of an input that lies {@code offset} frames after the current one. */
        Frame frame(int clip, int offset);
    }

    private final Inputs inputs;
    private final List<Frame> outputs;
    private final long frameNumber;
    private final Map<String, Float> parameters;
    private final Workers workers;
    private final BooleanSupplier cancelled;
    private final Sides sides;

    /** For each output that has been changed, the properties that it started with. */
    private final Map<Integer, Map<String, Property>> original;

    /** Makes a job that stops soon after {@code cancelled}, which any thread may ask, has become true. */
    public Job(
            Inputs inputs,
            List<Frame> outputs,
            long frameNumber,
            Map<String, Float> parameters,
            Workers workers,
            BooleanSupplier cancelled) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.frameNumber = frameNumber;
        this.parameters = parameters;
        this.workers = workers;
        this.cancelled = cancelled;
        sides = Sides.STATED;
        original = new HashMap<>();
    }

    private Job(Job job, Sides sides, BooleanSupplier cancelled) {
        inputs = job.inputs;
        outputs = job.outputs;
        frameNumber = job.frameNumber;
        parameters = job.parameters;
        workers = job.workers;
        original = job.original;
        this.sides = sides;
        this.cancelled = cancelled;
    }

    /** Makes a job with one output, which stops when the current thread is interrupted. */
    public Job(Inputs inputs, Frame output, long frameNumber, Map<String, Float> parameters, Workers workers) {
        this(inputs, List.of(output), frameNumber, parameters, workers, Thread.currentThread()::isInterrupted);
    }

    /** Returns a job with the same frames for a general program, whose stand-ins have these values. */
    public Job withSides(Sides values) {
        return new Job(this, values, cancelled);
    }

    /** Returns the same job, which also stops soon after this test has become true. */
    public Job withCancellation(BooleanSupplier test) {
        return new Job(this, sides, () -> test.getAsBoolean() || isCancelled());
    }

    /** Returns the type that a plane of the program has in this job. */
    public PlaneType type(PlaneRef ref) {
        return sides.type(ref);
    }

    /**
     * Returns a plane of an input or an output, which is sure to have the type that the program expects. Other planes
     * belong to the backend.
     */
    public Plane plane(PlaneRef ref) {
        Plane plane = switch (ref) {
            case PlaneRef.Input(int clip, int index, int offset, var _) ->
                inputs.frame(clip, offset).plane(index);
            case PlaneRef.Output(int frame, int index, var _) ->
                outputs.get(frame).plane(index);
            case PlaneRef.Stage _, PlaneRef.Table _, PlaneRef.Writers _, PlaneRef.Ring _ ->
                throw new IllegalArgumentException("a job has no " + ref);
        };
        if (!plane.type().equals(type(ref))) {
            throw new IllegalArgumentException(ref + " is " + plane.type() + ", but the program needs " + type(ref));
        }
        return plane;
    }

    /** Returns the value of a number that is the same for the whole frame. */
    public float scalar(Access.Scalar scalar) {
        return switch (scalar) {
            case Access.Size size -> (float) sides.value(size);
            case Access.FrameNumber() -> (float) frameNumber;
            case Access.Parameter(String name) -> {
                Float value = parameters.get(name);
                if (value == null) {
                    throw new IllegalArgumentException("the parameter `" + name + "` has no value");
                }
                yield value;
            }
            case Access.PropertyValue(int clip, String name) -> {
                Property property = inputs.frame(clip, 0).properties().get(name);
                yield property == null ? Float.NaN : property.asFloat();
            }
            case Access.HasProperty(int clip, String name) ->
                inputs.frame(clip, 0).properties().containsKey(name) ? 1 : 0;
        };
    }

    /** Carries out a frame kernel's change of a property. Only the last change of each name needs to be reported. */
    public void setProperty(Kernel.Frame kernel, Access.SetProperty change, float value) {
        Frame output = outputs.get(kernel.output());
        Property before = original.computeIfAbsent(kernel.output(), _ -> new HashMap<>(output.properties()))
                .get(change.name());
        // Ties go away from zero, and the cast saturates and turns NaN into 0.
        Property integer = Property.of((long) (value + Math.copySign(0.5, value)));
        Property real = Property.of((double) value);
        output.properties().compute(change.name(), (_, _) -> switch (change.kind()) {
            case FLOAT -> real;
            case INTEGER -> integer;
            case KEEP_OR_FLOAT -> before instanceof Property.Integers ? integer : real;
            case KEEP_OR_INTEGER -> before instanceof Property.Floats ? real : integer;
            case DELETE -> null;
        });
    }

    /** Returns the threads that the job may use. */
    public Workers workers() {
        return workers;
    }

    /** Returns whether the job should stop. Any thread may ask. */
    public boolean isCancelled() {
        return cancelled.getAsBoolean();
    }

    /** Throws {@link CancellationException} if the job is cancelled. */
    public void stopIfCancelled() {
        if (isCancelled()) {
            throw new CancellationException("the run was interrupted");
        }
    }
}
