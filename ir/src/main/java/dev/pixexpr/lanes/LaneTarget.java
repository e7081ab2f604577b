package dev.pixexpr.lanes;

import dev.pixexpr.ir.Derived;
import dev.pixexpr.pass.Cost;

/** What a backend wants of its lane code. */
public interface LaneTarget {
    /**
     * What a pixel kernel is like, as far as that bears on the number of lanes.
     *
     * @param width the columns of its plane
     * @param cost its price, by {@link Cost}
     * @param laneBytes the size of its largest sample, or 4 if floats differ between pixels
     * @param divergentLoops whether pixels may leave a loop at different times
     * @param arrayElements how many each pixel has
     */
    record Profile(int width, long cost, int laneBytes, boolean divergentLoops, int arrayElements) {}

    /** Returns how many pixels a vector has: from 1, which gives scalar code, up to the width. */
    int lanes(Profile profile);

    /** Returns whether vectors may have 8 and 16-bit lanes. */
    boolean hasNarrowLanes();

    /**
     * Returns the price up to which the maths functions of a kernel are expanded in place. Above it, {@link Derived}
     * ops stay in the code, and {@link LaneKernel#function} gives what they call.
     */
    long inlineLimit();
}
