package dev.pixexpr.ir;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.PlaneType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets one program stand for frames of many sizes. In that <em>general</em> program the side of each plane is a
 * <em>stand-in</em>: a length which names a variable, and is the upper bound of it. An instance gives each variable its
 * value for one job.
 *
 * <p>A general program is an ordinary one, and means what it says at the sizes that it states. So a pass may always take
 * a side as an upper bound, and sides that are equal as equal. To put a side into code, or to take it as a lower bound, it
 * asks {@link #isOpen} and {@link #least}.
 *
 * <p>The stand-ins are the odd numbers from 4,001 to 4,095, times 1, 2 or 4, so the sides of subsampled planes are
 * stand-ins too. A plane that really has such a side gets general code, and runs at the upper bound. The sides of a table
 * never stand in.
 */
public final class Sides {
    /** Every side is what it says. */
    public static final Sides STATED = new Sides(Map.of());

    private static final int FIRST = 4_001;
    private static final int LAST = 4_095;
    private static final int HALVINGS = 2;

    /** The lower bounds that the stand-ins have in turn, before they are halved. They decide how long vectors can be. */
    private static final List<Integer> LEAST = List.of(1, 16, 64, 256, 512, 1_024);

    private static final int LIKELY_WIDTH = 1_920;
    private static final int LIKELY_HEIGHT = 900;

    private final Map<Access.Size, Integer> values;

    private Sides(Map<Access.Size, Integer> values) {
        this.values = values;
    }

    /**
     * A program with stand-ins, and the values that make it the one that it came from. Where a size has gone into a
     * constant, as that of a macro does, another size has another general program.
     */
    public record General(Program program, Sides sides) {}

    /**
     * Returns the general form of a program, or null if its sides are too long or too many for one.
     *
     * @param ample the width from which a higher lower bound gains the backend nothing, so that all share a form
     */
    public static @Nullable General generalize(Program program, int ample) {
        List<FrameType> frames = new ArrayList<>(program.inputs());
        frames.addAll(program.outputs());
        Map<Access.Size, Integer> standIns = StandIns.choose(frames, program.kernels(), ample);
        if (standIns == null) {
            return null;
        }
        Sides renaming = new Sides(standIns);
        return new General(renaming.apply(program), renaming.inverse());
    }

    /** Chooses stand-ins for the sides of some frames as {@link #generalize} does, and returns their values, or null. */
    public static @Nullable Sides standingFor(List<FrameType> frames, int ample) {
        Map<Access.Size, Integer> standIns = StandIns.choose(frames, List.of(), ample);
        return standIns == null ? null : new Sides(standIns).inverse();
    }

    /** Returns the renaming that undoes this one. */
    public Sides inverse() {
        Map<Access.Size, Integer> inverse = new HashMap<>();
        values.forEach((size, value) -> inverse.put(new Access.Size(size.axis(), value), size.side()));
        return new Sides(inverse);
    }

    /** Returns whether there is a value for each side of every plane that a program fills or measures. */
    public boolean covers(Program program) {
        for (Kernel kernel : program.kernels()) {
            if (kernel.kind() instanceof Kernel.Pixel(PlaneRef target)
                    && !(values.containsKey(Access.Size.of(target.type(), Access.Position.COLUMN))
                            && values.containsKey(Access.Size.of(target.type(), Access.Position.ROW)))) {
                return false;
            }
        }
        return values.keySet().containsAll(program.ops(Access.Size.class));
    }

    /** Returns a program with these values in place of its sides. */
    public Program apply(Program program) {
        return new Program(
                apply(program.inputs()),
                apply(program.outputs()),
                program.kernels().stream()
                        .map(kernel -> Rebinding.run(kernel, this::apply, this::apply, output -> output))
                        .toList());
    }

    /** Returns types with these values in place of their sides. */
    public List<FrameType> apply(List<FrameType> frames) {
        return frames.stream().map(this::apply).toList();
    }

    /** Returns a type with these values in place of its sides. */
    public FrameType apply(FrameType frame) {
        return new FrameType(frame.format(), width(frame.width()), height(frame.height()));
    }

    /** Returns whether code must take a side of a plane from its job. */
    public static boolean isOpen(PlaneRef plane, Access.Position axis) {
        return !(plane instanceof PlaneRef.Table)
                && isStandIn(Access.Size.of(plane.type(), axis).side());
    }

    /** Returns the shortest that a side of a plane may be. */
    public static int least(PlaneRef plane, Access.Position axis) {
        int side = Access.Size.of(plane.type(), axis).side();
        return plane instanceof PlaneRef.Table ? side : least(side);
    }

    /** Returns the size that code for a plane should be tuned for. */
    public static PlaneType likely(PlaneRef plane) {
        PlaneType type = plane.type();
        return new PlaneType(
                type.sample(),
                isOpen(plane, Access.Position.COLUMN) ? LIKELY_WIDTH >> halvings(type.width()) : type.width(),
                isOpen(plane, Access.Position.ROW) ? LIKELY_HEIGHT >> halvings(type.height()) : type.height());
    }

    /** Returns the value of a size. */
    public int value(Access.Size size) {
        return values.getOrDefault(size, size.side());
    }

    /** Returns the type that a plane really has. */
    public PlaneType type(PlaneRef plane) {
        PlaneType type = plane.type();
        return values.isEmpty() || plane instanceof PlaneRef.Table
                ? type
                : new PlaneType(type.sample(), width(type.width()), height(type.height()));
    }

    static boolean isStandIn(int side) {
        int odd = side >> Integer.numberOfTrailingZeros(side);
        return odd >= FIRST && odd <= LAST && halvings(side) >= 0;
    }

    static int least(int side) {
        int number = ((side >> Integer.numberOfTrailingZeros(side)) - FIRST) / 2;
        return isStandIn(side) ? Math.max(1, LEAST.get(number % LEAST.size()) >> halvings(side)) : side;
    }

    /** Returns the stand-in of that rank which has the highest lower bound that suits a side. */
    static int standIn(int rank, int side) {
        int turn = (int) LEAST.stream().filter(least -> least <= side).count() - 1;
        return (FIRST + 2 * (rank * LEAST.size() + turn)) << HALVINGS;
    }

    private static int halvings(int standIn) {
        return HALVINGS - Integer.numberOfTrailingZeros(standIn);
    }

    private int width(int side) {
        return value(new Access.Size(Access.Position.COLUMN, side));
    }

    private int height(int side) {
        return value(new Access.Size(Access.Position.ROW, side));
    }

    private Access.Scalar apply(Access.Scalar scalar) {
        return scalar instanceof Access.Size size ? new Access.Size(size.axis(), value(size)) : scalar;
    }

    private PlaneRef apply(PlaneRef plane) {
        return switch (plane) {
            case PlaneRef.Input(int clip, int index, int offset, var _) ->
                new PlaneRef.Input(clip, index, offset, type(plane));
            case PlaneRef.Output(int frame, int index, var _) -> new PlaneRef.Output(frame, index, type(plane));
            case PlaneRef.Stage stage -> new PlaneRef.Stage(stage.name(), type(plane));
            case PlaneRef.Table _, PlaneRef.Writers _, PlaneRef.Ring _ -> plane;
        };
    }
}
