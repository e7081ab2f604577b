package dev.pixexpr.engine;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Filter;
import dev.pixexpr.Outline;
import dev.pixexpr.Request;
import dev.pixexpr.Spec;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.engine.blueprint.Blueprint;
import dev.pixexpr.engine.blueprint.ParameterValues;
import dev.pixexpr.frontend.lower.NeededProperty;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.tools.Taped;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Checks requests, finds memory for them, and hands them to the code. */
final class CompiledFilter implements Filter, Taped {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Spec spec;
    private final Outline outline;
    private final CompiledCode lastCode;
    private final List<FrameRun.Unit> units = new ArrayList<>();
    private final ParameterValues parameters;
    private final Workers workers;
    private final Consumer<? super Diagnostic> listener;
    private final InputWindow window;

    /** Frames for each output. */
    private final List<FramePool> pools = new ArrayList<>();

    private final List<NeededProperty> neededProperties;
    private final Set<NeededProperty> missed = ConcurrentHashMap.newKeySet();
    private final Lifetime lifetime;
    private final Cleaner.Cleanable closer;

    /** Takes the code of each part of the blueprint. */
    CompiledFilter(
            Spec spec,
            Blueprint blueprint,
            List<CompiledCode> codes,
            Workers workers,
            Consumer<? super Diagnostic> listener) {
        this.spec = spec;
        this.workers = workers;
        this.listener = listener;
        outline = blueprint.outline();
        lastCode = codes.getLast();
        parameters = new ParameterValues(spec);
        neededProperties = blueprint.neededProperties();
        window = new InputWindow(spec.inputs(), outline);
        Map<FrameType, FramePool> poolsByType = new HashMap<>();
        outline.outputs().forEach(output -> pools.add(poolsByType.computeIfAbsent(output.type(), FramePool::new)));
        for (Blueprint.Part part : blueprint.parts()) {
            FramePool pool = poolsByType.computeIfAbsent(
                    blueprint.sides().apply(part.segment().program().output()), FramePool::new);
            units.add(new FrameRun.Unit(part, blueprint.sides(), codes.get(units.size()), pool));
        }
        lifetime = lifetimeOf(codes, window, poolsByType.values());
        closer = CLEANER.register(this, lifetime::close);
    }

    /** Static, so that what the cleaner holds cannot refer to the filter. */
    private static Lifetime lifetimeOf(List<CompiledCode> codes, InputWindow window, Collection<FramePool> pools) {
        return new Lifetime(() -> {
            window.close();
            pools.forEach(FramePool::close);
            codes.forEach(CompiledCode::close);
        });
    }

    @Override
    public Spec spec() {
        return spec;
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public String backend() {
        return lastCode.backend();
    }

    @Override
    public Frame apply(Request request) {
        List<Frame> frames = applyAll(request);
        for (int index = Math.max(1, request.outputs().size()); index < frames.size(); index++) {
            pools.get(index).giveBack(frames.get(index));
        }
        return frames.getFirst();
    }

    @Override
    public List<Frame> applyAll(Request request) {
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

    @Override
    public Optional<Tape> tape() {
        int copies = units.getLast().part().copies().sources().size();
        boolean plain = units.size() == 1
                && pools.size() == 1
                && copies == outline.outputs().getFirst().copies().size();
        return plain ? lastCode.tape(parameters.usual()) : Optional.empty();
    }

    @Override
    public void recycle(Frame frame) {
        pools.stream()
                .filter(pool -> pool.type().equals(frame.type()))
                .findFirst()
                .orElse(pools.getFirst())
                .giveBack(frame);
    }

    @Override
    public void close() {
        closer.clean();
    }

    private List<Frame> compute(Request request, InputWindow.Frames inputs) {
        List<Frame> given = request.outputs();
        checkOutputs(given);
        FrameRun run = new FrameRun(inputs, request, parameters.of(request), workers);
        if (workers.count() > 1) {
            inputs.openToAllThreads();
        }
        warnOfMissingProperties(inputs);
        List<Frame> frames = new ArrayList<>(pools.size());
        boolean done = false;
        try {
            for (int index = 0; index < pools.size(); index++) {
                boolean direct = index < given.size() && canWriteDirectly(given, index, inputs);
                frames.add(direct ? given.get(index) : pools.get(index).take());
            }
            run.run(units, frames);
            for (int index = 0; index < given.size(); index++) {
                if (frames.get(index) != given.get(index)) {
                    given.get(index).copyFrom(frames.get(index));
                    pools.get(index).giveBack(frames.set(index, given.get(index)));
                }
            }
            done = true;
            return Collections.unmodifiableList(frames);
        } finally {
            for (int index = 0; !done && index < frames.size(); index++) {
                if (!given.contains(frames.get(index))) {
                    pools.get(index).giveBack(frames.get(index));
                }
            }
        }
    }

    private void checkOutputs(List<Frame> given) {
        if (given.size() > pools.size()) {
            throw new IllegalArgumentException(
                    "the request has " + given.size() + " outputs, but the filter makes " + pools.size());
        }
        for (int index = 0; index < given.size(); index++) {
            Frame output = given.get(index);
            String name = pools.size() == 1 ? "the output" : "output " + index;
            if (!output.type().equals(pools.get(index).type())) {
                throw new IllegalArgumentException(name + " is " + output.type() + ", but the filter makes "
                        + pools.get(index).type());
            }
            String obstacle = FrameMemory.obstacle(output, true);
            if (!obstacle.isEmpty()) {
                throw new IllegalArgumentException(name + " " + obstacle);
            }
        }
    }

    /** A plane that already is the plane that it should copy is never written, so it may be shared with anything. */
    private boolean canWriteDirectly(List<Frame> given, int index, InputWindow.Frames inputs) {
        Frame output = given.get(index);
        Map<Integer, Outline.InputPlane> copies = outline.outputs().get(index).copies();
        for (int number = 0; number < output.planes().size(); number++) {
            Plane plane = output.plane(number);
            boolean shared = copies.get(number) instanceof Outline.InputPlane(int input, int source)
                    && FrameMemory.isSame(plane, inputs.frame(input, 0).plane(source));
            if (!shared && (inputs.overlap(plane) || FrameMemory.overlaps(plane, given) > 1)) {
                return false;
            }
        }
        return !inputs.contains(output) && (workers.count() == 1 || !FrameMemory.isConfined(output));
    }

    private void warnOfMissingProperties(Job.Inputs inputs) {
        for (NeededProperty needed : neededProperties) {
            if (!inputs.frame(needed.clip(), 0).properties().containsKey(needed.name()) && missed.add(needed)) {
                listener.accept(needed.warning());
            }
        }
    }
}
