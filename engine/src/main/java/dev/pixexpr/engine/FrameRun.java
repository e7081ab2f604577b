package dev.pixexpr.engine;

import dev.pixexpr.Request;
import dev.pixexpr.RunException;
import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.CheckFailedException;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.engine.blueprint.Blueprint;
import dev.pixexpr.image.Frame;
import dev.pixexpr.ir.Sides;
import dev.pixexpr.ir.link.Segment;
import java.lang.ref.Reference;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/**
 * Runs the parts of a description for one request. Nearly always there is one. Any before the last makes a stage that
 * later parts take as whole frames, and runs once for each frame that they ask for.
 */
final class FrameRun {
    /** A part with the values of its sides, its code, and frames for its first output. */
    record Unit(Blueprint.Part part, Sides sides, Executable code, FramePool pool) {}

    private final InputWindow.Frames inputs;
    private final long current;
    private final Map<String, Float> parameters;
    private final Workers workers;
    private final BooleanSupplier cancelled;

    /** The frames of each stage that has a part of its own, by clip and number. */
    private final Map<Integer, Map<Long, Frame>> made = new HashMap<>();

    FrameRun(InputWindow.Frames inputs, Request request, Map<String, Float> parameters, Workers workers) {
        this.inputs = inputs;
        this.parameters = parameters;
        this.workers = workers;
        current = request.frameNumber();
        Thread caller = Thread.currentThread();
        cancelled = () -> caller.isInterrupted() || request.isCancelled();
    }

    void run(List<Unit> units, List<Frame> outputs) {
        if (units.size() == 1) {
            run(units.getFirst(), current, outputs);
            return;
        }
        Map<Integer, Set<Long>> wanted = new HashMap<>();
        Map<Integer, Unit> lastReaders = new HashMap<>();
        for (Unit unit : units.reversed()) {
            Collection<Long> numbers =
                    unit == units.getLast() ? List.of(current) : wanted.getOrDefault(clip(unit), Set.of());
            List<Integer> clips = unit.part().segment().inputs();
            for (int input = 0; input < clips.size(); input++) {
                lastReaders.putIfAbsent(clips.get(input), unit);
                Set<Long> found = wanted.computeIfAbsent(clips.get(input), _ -> new TreeSet<>());
                for (int offset : unit.part().frameOffsets().get(input)) {
                    numbers.forEach(number -> found.add(held(number, offset)));
                }
            }
        }
        Map<Integer, FramePool> pools = new HashMap<>();
        for (Unit unit : units.subList(0, units.size() - 1)) {
            Map<Long, Frame> frames = new HashMap<>();
            for (long number : wanted.getOrDefault(clip(unit), Set.of())) {
                Frame frame = unit.pool().take();
                frames.put(number, frame);
                run(unit, number, List.of(frame));
            }
            made.put(clip(unit), frames);
            pools.put(clip(unit), unit.pool());
            release(unit, lastReaders, pools);
        }
        run(units.getLast(), current, outputs);
        release(units.getLast(), lastReaders, pools);
    }

    private static int clip(Unit unit) {
        return unit.part().segment().outputs().getFirst();
    }

    private void release(Unit reader, Map<Integer, Unit> lastReaders, Map<Integer, FramePool> pools) {
        for (int clip : reader.part().segment().inputs()) {
            if (lastReaders.get(clip) == reader && made.remove(clip) instanceof Map<Long, Frame> frames) {
                frames.values().forEach(Objects.requireNonNull(pools.get(clip))::giveBack);
            }
        }
    }

    /** A stage is as long as the longest input, and never ends before the frame that was asked for. */
    private long held(long number, int offset) {
        long last = Math.max(current, inputs.longest() - 1);
        return offset > last - number ? last : Math.max(0, number + offset);
    }

    private void run(Unit unit, long number, List<Frame> outputs) {
        Segment segment = unit.part().segment();
        Job.Inputs frames = (input, offset) -> {
            int clip = segment.inputs().get(input);
            return made.get(clip) instanceof Map<Long, Frame> stage
                    ? Objects.requireNonNull(stage.get(held(number, offset)))
                    : inputs.frame(clip, (int) (number - current) + offset);
        };
        Job job = new Job(frames, outputs, number, parameters, workers, cancelled);
        job.stopIfCancelled();
        for (int index = 0; index < outputs.size(); index++) {
            FrameMemory.copyProperties(frames.frame(segment.origins().get(index), 0), outputs.get(index));
        }
        Job sized = job.withSides(unit.sides());
        unit.part().copies().sources().forEach((target, source) -> {
            if (!FrameMemory.isSame(sized.plane(target), sized.plane(source))) {
                sized.plane(target).copyFrom(sized.plane(source));
            }
        });
        try {
            unit.code().run(job);
        } catch (CheckFailedException e) {
            throw new RunException(e);
        } catch (BackendException e) {
            throw new RunException(e);
        } finally {
            // Native code holds only addresses, which do not keep the garbage collector from freeing a frame.
            Reference.reachabilityFence(job);
        }
    }
}
