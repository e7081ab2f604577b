package dev.pixexpr.backend;

import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.Property;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.PlaneRef;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * One output frame to compute, and all that goes into it. It is made on the thread that runs it.
 *
 * <p>Whoever makes a job promises that its planes stay alive and are open to all its workers, that the output shares no
 * memory with an input, and that the output already has the properties it should start with. Planes may be on the heap.
 */
public final class Job {
    /** Supplies input frames. */
    @FunctionalInterface
    public interface Inputs {
        /** Returns the frame of an input that lies {@code offset} frames after the current one. */
        Frame frame(int clip, int offset);
    }

    private final Inputs inputs;
    private final Frame output;
    private final long frameNumber;
    private final Map<String, Float> parameters;
    private final Workers workers;
    private final Thread owner = Thread.currentThread();

    /** Makes a job for the current thread. */
    public Job(Inputs inputs, Frame output, long frameNumber, Map<String, Float> parameters, Workers workers) {
        this.inputs = inputs;
        this.output = output;
        this.frameNumber = frameNumber;
        this.parameters = parameters;
        this.workers = workers;
    }

    /**
     * Returns a plane of an input or of the output, which is sure to have the type that the program expects. Buffers
     * belong to the backend.
     */
    public Plane plane(PlaneRef ref) {
        Plane plane = switch (ref) {
            case PlaneRef.Input(int clip, int index, int offset, var _) ->
                inputs.frame(clip, offset).plane(index);
            case PlaneRef.Output(int index, var _) -> output.plane(index);
            case PlaneRef.Buffer _ -> throw new IllegalArgumentException("a job has no buffers");
        };
        if (!plane.type().equals(ref.type())) {
            throw new IllegalArgumentException(ref + " is " + plane.type() + ", but the program needs " + ref.type());
        }
        return plane;
    }

    /** Returns the value of a number that is the same for the whole frame. */
    public float scalar(Access.Scalar scalar) {
        return switch (scalar) {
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

    /** Carries out a change of a property of the output. Only the last change of each name needs to be reported. */
    public void setProperty(Access.SetProperty change, float value) {
        Property before = inputs.frame(0, 0).properties().get(change.name());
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

    /** Returns whether the thread that made the job has been interrupted. Any thread may ask. */
    public boolean isCancelled() {
        return owner.isInterrupted();
    }

    /** Throws {@link CancellationException} if the job is cancelled. */
    public void stopIfCancelled() {
        if (isCancelled()) {
            throw new CancellationException("the run was interrupted");
        }
    }
}
