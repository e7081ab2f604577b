package dev.pixexpr;

import dev.pixexpr.image.Frame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** What one output frame is made from: inputs, its number, parameters, and where it goes. It is immutable. */
public final class Request {
    private final List<Clip> clips;
    private final long frameNumber;
    private final Map<String, Float> parameters;
    private final List<Frame> outputs;
    private final BooleanSupplier cancelled;

    private Request(
            List<Clip> clips,
            long frameNumber,
            Map<String, Float> parameters,
            List<Frame> outputs,
            BooleanSupplier cancelled) {
        this.clips = clips;
        this.frameNumber = frameNumber;
        this.parameters = parameters;
        this.outputs = outputs;
        this.cancelled = cancelled;
    }

    /** Asks for frame 0 from one frame of each input. A read of an earlier or later frame gives that same frame. */
    public static Request of(Frame... inputs) {
        List<Clip> clips = new ArrayList<>(inputs.length);
        for (Frame frame : inputs) {
            clips.add(Clip.of(List.of(frame)));
        }
        return ofClips(clips);
    }

    /** Asks for frame 0 from a clip for each input. Before its start and past its end, a clip is held. */
    public static Request ofClips(List<? extends Clip> inputs) {
        return new Request(List.copyOf(inputs), 0, Map.of(), List.of(), () -> false);
    }

    /**
     * Returns this request for another frame: the program's {@code N}, and the current frame of each clip.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public Request withFrameNumber(long number) {
        if (number < 0) {
            throw new IllegalArgumentException("a frame number cannot be negative, but is " + number);
        }
        return new Request(clips, number, parameters, outputs, cancelled);
    }

    /**
     * Returns this request with a value for a parameter that the filter's description declares. In a {@link Pipeline} it
     * holds for every step that declares the name, and {@code step.name} for that step alone. Of two calls that reach one
     * parameter, the later holds.
     */
    public Request withParameter(String name, double value) {
        Map<String, Float> others = new LinkedHashMap<>(parameters);
        others.remove(name);
        return new Request(clips, frameNumber, Maps.with(others, name, (float) value), outputs, cancelled);
    }

    /**
     * Returns this request with the caller's frame as its output; its samples and properties are replaced. It may be
     * one of the inputs, or share memory with one, at the cost of a copy. After a failure the inputs are unchanged, and
     * any other output holds no picture.
     */
    public Request withOutput(Frame frame) {
        return withOutputs(List.of(frame));
    }

    /** As {@link #withOutput}, for the first few outputs of a filter that has several. */
    public Request withOutputs(List<Frame> frames) {
        return new Request(clips, frameNumber, parameters, List.copyOf(frames), cancelled);
    }

    /**
     * Returns this request with a test that ends it soon after it has become true, as an interrupt does. Any thread may
     * make the test, and it must be quick.
     */
    public Request withCancellation(BooleanSupplier test) {
        return new Request(clips, frameNumber, parameters, outputs, Objects.requireNonNull(test, "test"));
    }

    /** Returns a clip for each input. */
    public List<Clip> clips() {
        return clips;
    }

    /** Returns the number of the frame. */
    public long frameNumber() {
        return frameNumber;
    }

    /** Returns the parameters that this request sets. */
    public Map<String, Float> parameters() {
        return parameters;
    }

    /** Returns whether the caller has cancelled this request. */
    public boolean isCancelled() {
        return cancelled.getAsBoolean();
    }

    /** Returns the caller's own frames for the first outputs. */
    public List<Frame> outputs() {
        return outputs;
    }
}
