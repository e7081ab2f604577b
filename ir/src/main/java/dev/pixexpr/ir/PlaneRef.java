package dev.pixexpr.ir;

import dev.pixexpr.image.PlaneType;

/** Names a plane that a kernel reads or writes. Its {@code toString} is its name in the text form. */
public sealed interface PlaneRef {
    /** Returns the sample type and the size, which are fixed when a program is compiled. */
    PlaneType type();

    /** A plane of an input, {@code frameOffset} frames after the current one. */
    record Input(int clip, int plane, int frameOffset, PlaneType type) implements PlaneRef {
        @Override
        public String toString() {
            return "in" + clip + "." + plane + (frameOffset == 0 ? "" : "@" + frameOffset);
        }
    }

    /** A plane of the output frame. */
    record Output(int plane, PlaneType type) implements PlaneRef {
        @Override
        public String toString() {
            return "out." + plane;
        }
    }

    /** A plane that one kernel writes and later ones read. The index is unique in the program. */
    record Buffer(int index, PlaneType type) implements PlaneRef {
        @Override
        public String toString() {
            return "buf" + index;
        }
    }
}
