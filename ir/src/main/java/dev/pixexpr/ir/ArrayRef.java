package dev.pixexpr.ir;

/**
 * Names an array of floats that belongs to one run of a kernel and starts as zeros.
 *
 * @param index unique in the kernel
 * @param length the fixed length, or 0 for an array that starts empty and is resized, which only a frame kernel has
 */
public record ArrayRef(int index, int length) {
    /** Returns whether {@link Access.ArrayResize} applies. */
    public boolean isResizable() {
        return length == 0;
    }

    @Override
    public String toString() {
        return "array" + index + ":" + length;
    }
}
