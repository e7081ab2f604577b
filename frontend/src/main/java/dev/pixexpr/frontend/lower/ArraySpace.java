package dev.pixexpr.frontend.lower;

import dev.pixexpr.frontend.api.Mode;
import dev.pixexpr.frontend.flow.Slot;
import dev.pixexpr.ir.Limits;

/** The elements that the arrays of one pass share. Fixed arrays reserve theirs, and the others count theirs as they run. */
final class ArraySpace {
    private final Mode mode;
    private final Slot resizedElements;
    private long reserved;

    ArraySpace(Mode mode, Slot resizedElements) {
        this.mode = mode;
        this.resizedElements = resizedElements;
    }

    Mode mode() {
        return mode;
    }

    Slot resizedElements() {
        return resizedElements;
    }

    int limit() {
        return mode == Mode.PIXEL ? Limits.PIXEL_ELEMENTS : Limits.FRAME_ELEMENTS;
    }

    /** Returns the end of the sentence that says that the limit is passed. */
    String excess() {
        return mode == Mode.PIXEL ? "pass the limit of 65,536 elements a pixel" : "pass the limit of 2^28 elements";
    }

    /** Takes elements or gives them back. Returns false if it is these that pass the limit. */
    boolean reserve(int elements) {
        reserved += elements;
        return reserved <= limit() || reserved - elements > limit();
    }

    int unreserved() {
        return (int) (limit() - reserved);
    }
}
