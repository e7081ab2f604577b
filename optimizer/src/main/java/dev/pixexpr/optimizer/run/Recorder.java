package dev.pixexpr.optimizer.run;

import dev.pixexpr.backend.Tape;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.PlaneRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a plan on a {@link Tape}, if it has only sweeps, and needs little memory and no property. */
public final class Recorder {
    /** A host takes the scratch anew for each frame. A plan that needs more has whole stages, and then Java's share of its time is small. */
    private static final long MAX_SCRATCH = 4 << 20;

    /** Where a plane is. */
    public record Place(Tape.Word samples, Tape.Word stride, int width) {}

    private final RunPlan plan;
    private final List<? extends Routine> routines;
    private final @Nullable Plane[] tables;
    private final Map<String, Float> parameters;
    private final Map<Integer, Place> places = new HashMap<>();
    private final Map<Long, Tape.Word> words = new LinkedHashMap<>();
    private final List<Tape.Call> calls = new ArrayList<>();
    private long scratchBytes;

    Recorder(RunPlan plan, List<? extends Routine> routines, @Nullable Plane[] tables, Map<String, Float> parameters) {
        this.plan = plan;
        this.routines = routines;
        this.tables = tables;
        this.parameters = parameters;
    }

    /** Adds to the scratch, and returns the offset of that. */
    public long reserve(long bytes) {
        long offset = scratchBytes;
        scratchBytes += Math.ceilDiv(bytes, Tape.ALIGNMENT) * Tape.ALIGNMENT;
        return offset;
    }

    /** Sets a word of the scratch. */
    public void set(long offset, Tape.Word word) {
        words.put(offset, word);
    }

    /** Adds a call. */
    public void add(Tape.Call call) {
        calls.add(call);
    }

    /** Returns the word that starts with a scalar's float, or null if only a job knows that. */
    public Tape.@Nullable Word word(Access.Scalar scalar) {
        return switch (scalar) {
            case Access.FrameNumber _ -> new Tape.FrameNumber();
            case Access.Parameter(String name) ->
                new Tape.Constant(Float.floatToRawIntBits(Objects.requireNonNull(parameters.get(name))));
            case Access.Size _, Access.PropertyValue _, Access.HasProperty _ -> null;
        };
    }

    Optional<Tape> record() {
        for (RunPlan.Step step : plan.steps()) {
            if (!(step instanceof RunPlan.Sweep sweep && record(sweep))) {
                return Optional.empty();
            }
        }
        return Optional.of(new Tape(scratchBytes, Collections.unmodifiableMap(words), List.copyOf(calls)));
    }

    private boolean record(RunPlan.Sweep sweep) {
        List<Routine.Rows> parts = new ArrayList<>();
        for (RunPlan.Part part : sweep.parts()) {
            List<Place> planes = Arrays.stream(part.slots())
                    .mapToObj(slot -> places.computeIfAbsent(slot, this::place))
                    .toList();
            if (!(routines.get(part.routine()).record(this, planes) instanceof Routine.Rows rows)) {
                return false;
            }
            parts.add(rows);
        }
        if (sweep.cleared().length > 0 || scratchBytes > MAX_SCRATCH) {
            return false;
        }
        int height = plan.planes().get(sweep.target()).type().height();
        sweep.takeTurns(0, height, height, (part, first, end) -> parts.get(part).run(first, end));
        return true;
    }

    private Place place(int slot) {
        PlaneRef ref = plan.planes().get(slot);
        int width = ref.type().width();
        if (tables[slot] instanceof Plane table) {
            return new Place(new Tape.Constant(table.memory().address()), new Tape.Constant(table.stride()), width);
        }
        if (ref instanceof PlaneRef.Input || ref instanceof PlaneRef.Output) {
            return new Place(new Tape.Samples(ref), new Tape.Stride(ref), width);
        }
        PlaneType type = ref instanceof PlaneRef.Ring ring
                ? new PlaneType(ring.type().sample(), width, ring.rows())
                : ref.type();
        return new Place(
                new Tape.InScratch(reserve(PlaneSet.bytes(type))), new Tape.Constant(PlaneSet.stride(type)), width);
    }
}
