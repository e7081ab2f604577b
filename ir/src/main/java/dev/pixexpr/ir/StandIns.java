package dev.pixexpr.ir;

import dev.pixexpr.image.FrameType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses a stand-in for each side of a program, as {@link Sides} describes them. */
final class StandIns {
    /** A lower bound on a height only makes reflections cheaper. */
    private static final int AMPLE_HEIGHT = 64;

    private final int ampleWidth;
    private final Map<Access.Size, Integer> chosen = new HashMap<>();
    private final int[] ranks = new int[Access.Position.values().length];
    private boolean possible = true;

    private StandIns(int ampleWidth) {
        this.ampleWidth = ampleWidth;
    }

    /** Chooses for the sides of some frames, and then for any others that the kernels have. */
    static @Nullable Map<Access.Size, Integer> choose(List<FrameType> frames, List<Kernel> kernels, int ampleWidth) {
        StandIns standIns = new StandIns(ampleWidth);
        for (Access.Position axis : Access.Position.values()) {
            // The longest sides go first, so that a frame as large as another's chroma gets that chroma's stand-in.
            List<FrameType> sorted = new ArrayList<>(frames);
            sorted.sort(Comparator.comparingInt(
                    frame -> -Access.Size.of(frame.plane(0), axis).side()));
            sorted.forEach(frame -> standIns.frame(frame, axis));
            for (Kernel kernel : kernels) {
                if (kernel.kind() instanceof Kernel.Pixel(PlaneRef target)) {
                    var _ = standIns.any(Access.Size.of(target.type(), axis));
                }
            }
        }
        kernels.forEach(kernel -> kernel.ops(Access.Size.class).forEach(standIns::any));
        return standIns.possible ? standIns.chosen : null;
    }

    private void frame(FrameType frame, Access.Position axis) {
        int whole = any(Access.Size.of(frame.plane(0), axis));
        if (frame.format().planeCount() > 1) {
            int halvings = axis == Access.Position.COLUMN
                    ? frame.format().subsampleW()
                    : frame.format().subsampleH();
            fix(Access.Size.of(frame.plane(1), axis), Math.ceilDiv(whole, 1 << halvings));
        }
    }

    private int any(Access.Size size) {
        if (!chosen.containsKey(size)) {
            int ample = size.axis() == Access.Position.COLUMN ? ampleWidth : AMPLE_HEIGHT;
            fix(size, Sides.standIn(ranks[size.axis().ordinal()]++, Math.min(size.side(), ample)));
        }
        return chosen.getOrDefault(size, 0);
    }

    private void fix(Access.Size size, int standIn) {
        possible &= chosen.computeIfAbsent(size, _ -> standIn) == standIn
                && Sides.isStandIn(standIn)
                && size.side() >= Sides.least(standIn)
                && size.side() <= standIn;
    }
}
