package dev.pixexpr.image;

/** What a read outside a plane gives. */
public enum Boundary {
    /** The nearest edge sample. */
    CLAMP,
    /** The plane's reflection, which repeats the edge sample: -1 reads 0 and -2 reads 1. */
    MIRROR;

    /** Returns the position in {@code [0, size)} that a read at {@code position} lands on. */
    public int resolve(int position, int size) {
        return switch (this) {
            case CLAMP -> Math.clamp(position, 0, size - 1);
            case MIRROR -> {
                int phase = Math.floorMod(position, 2 * size);
                yield Math.min(phase, 2 * size - 1 - phase);
            }
        };
    }
}
