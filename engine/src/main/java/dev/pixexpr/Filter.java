package dev.pixexpr;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.CheckFailedException;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.tools.Translation;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * A compiled program that turns input frames into an output frame. Any number of threads may apply it at once.
 *
 * {@snippet :
 * FilterSpec spec = FilterSpec.postfix("x[-1,0] x[1,0] + 2 /").withInputs(input.type());
 * try (Filter filter = Filter.compile(spec)) {
 *     Frame output = filter.apply(input);
 * }
 * }
 *
 * <p>Frames may be on the heap or in any arena. While a call runs, no other thread may change its frames or close their
 * arena. Frames in a confined arena are copied when more than one thread works on them.
 */
public final class Filter implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private final FilterSpec spec;
    private final FrameType outputType;
    private final Code code;
    private final Workers workers;
    private final Consumer<? super Diagnostic> listener;
    private final InputWindow window;
    private final FramePool pool;
    private final List<Translation.NeededProperty> neededProperties;
    private final Set<Translation.NeededProperty> missed = ConcurrentHashMap.newKeySet();
    private final Lifetime lifetime;
    private final Cleaner.Cleanable closer;

    Filter(
            FilterSpec spec,
            Translation translation,
            Code code,
            Workers workers,
            Consumer<? super Diagnostic> listener) {
        this.spec = spec;
        this.code = code;
        this.workers = workers;
        this.listener = listener;
        outputType = translation.program().output();
        window = new InputWindow(translation.program());
        pool = new FramePool(outputType);
        neededProperties = translation.neededProperties();
        lifetime = lifetimeOf(code, window, pool);
        closer = CLEANER.register(this, lifetime::close);
    }

    /** Static, so that what the cleaner holds cannot refer to the filter. */
    private static Lifetime lifetimeOf(Code code, InputWindow window, FramePool pool) {
        return new Lifetime(() -> {
            window.close();
            pool.close();
            code.close();
        });
    }

    /**
     * Compiles a filter with {@link Engine#auto}.
     *
     * @throws CompileException if a program or the description is wrong
     */
    public static Filter compile(FilterSpec spec) {
        return Engine.auto().compile(spec);
    }

    /** Returns the description that this filter was compiled from. */
    public FilterSpec spec() {
        return spec;
    }

    /** Returns the format and size of the output. */
    public FrameType outputType() {
        return outputType;
    }

    /** Returns the name of the backend that runs it now. Under {@link Engine#auto} that can change once. */
    public String backend() {
        return code.backend();
    }

    /**
     * Returns which frames of an input the filter needs, as ascending distances from the current one. They include 0, and
     * the first and the last are the window that a stream must keep.
     *
     * @throws IndexOutOfBoundsException if there is no such input
     */
    public List<Integer> frameOffsets(int input) {
        return window.offsets(input);
    }

    /** Computes frame 0 from one frame of each input, as {@link #apply(Request)} does. */
    public Frame apply(Frame... inputs) {
        return apply(Request.of(inputs));
    }

    /**
     * Computes one frame. It starts with the properties of the first input.
     *
     * @return the request's output if it has one; otherwise a frame that is the caller's to keep, or to {@link #recycle}
     * @throws RunException if the program fails on this frame
     * @throws CancellationException soon after this thread is interrupted; its interrupt status stays set
     * @throws IllegalArgumentException if the request does not fit the description, a frame's arena is closed or
     *     confined to another thread, or the output is read-only
     * @throws IllegalStateException if the filter is closed
     */
    public Frame apply(Request request) {
        if (!lifetime.enter()) {
            throw new IllegalStateException("the filter is closed");
        }
        try (InputWindow.Frames inputs = window.fetch(request)) {
            return compute(request, inputs);
        } finally {
            lifetime.leave();
            Reference.reachabilityFence(this);
        }
    }

    /**
     * Gives back a frame that {@link #apply} made, so that a later call can reuse its memory. That is optional, but
     * several times faster than new memory for simple programs. The caller must not touch the frame again.
     *
     * @throws IllegalArgumentException if this filter did not make the frame, or it has been recycled already
     */
    public void recycle(Frame frame) {
        pool.giveBack(frame);
    }

    /**
     * Gives up the compiled code, without waiting: calls that are running finish, and later ones fail. Frames stay valid.
     * A filter that is never closed is closed after it becomes unreachable.
     */
    @Override
    public void close() {
        closer.clean();
    }

    private Frame compute(Request request, InputWindow.Frames inputs) {
        Frame output = request.output();
        if (output != null) {
            checkOutput(output);
        }
        if (workers.count() > 1) {
            inputs.openToAllThreads();
        }
        if (output != null && canWriteDirectly(output, inputs)) {
            run(request, inputs, output);
            return output;
        }
        Frame own = pool.take();
        boolean handedOut = false;
        try {
            run(request, inputs, own);
            if (output != null) {
                FrameMemory.copy(own, output);
                return output;
            }
            handedOut = true;
            return own;
        } finally {
            if (!handedOut) {
                pool.giveBack(own);
            }
        }
    }

    private void checkOutput(Frame output) {
        if (!output.type().equals(outputType)) {
            throw new IllegalArgumentException(
                    "the output is " + output.type() + ", but the filter makes " + outputType);
        }
        String obstacle = FrameMemory.obstacle(output, true);
        if (!obstacle.isEmpty()) {
            throw new IllegalArgumentException("the output " + obstacle);
        }
    }

    private boolean canWriteDirectly(Frame output, InputWindow.Frames inputs) {
        return !inputs.overlap(output)
                && !FrameMemory.overlapsItself(output)
                && (workers.count() == 1 || !FrameMemory.isConfined(output));
    }

    private void run(Request request, InputWindow.Frames inputs, Frame output) {
        Job job = new Job(inputs, output, request.frameNumber(), parameters(request), workers);
        job.stopIfCancelled();
        warnOfMissingProperties(inputs);
        FrameMemory.copyProperties(inputs.frame(0, 0), output);
        try {
            code.run(job);
        } catch (CheckFailedException e) {
            throw new RunException(e);
        } catch (BackendException e) {
            throw new RunException(e);
        } finally {
            // Native code holds only addresses, which do not keep the garbage collector from freeing a frame.
            Reference.reachabilityFence(job);
        }
    }

    private Map<String, Float> parameters(Request request) {
        if (request.parameters().isEmpty()) {
            return spec.parameters();
        }
        Map<String, Float> values = new HashMap<>(spec.parameters());
        request.parameters().forEach((name, value) -> {
            if (values.put(name, value) == null) {
                throw new IllegalArgumentException("the filter's description declares no parameter `" + name + "`");
            }
        });
        return values;
    }

    private void warnOfMissingProperties(Job.Inputs inputs) {
        for (Translation.NeededProperty needed : neededProperties) {
            if (!inputs.frame(needed.input(), 0).properties().containsKey(needed.name()) && missed.add(needed)) {
                listener.accept(needed.warning());
            }
        }
    }
}
