package dev.pixexpr.frontend.postfix;

import dev.pixexpr.frontend.flow.Temp;

/**
 * A value on the stack or in a variable.
 *
 * @param number the float, which is NaN for the marker of {@code ^exit^}
 * @param isMarker a boolean that travels beside it, so that the marker needs no NaN payload
 */
record Item(Temp number, Temp isMarker) {
    private static final Temp NO = Temp.of(false);

    static final Item MARKER = new Item(Temp.of(Float.NaN), Temp.of(true));

    static Item of(Temp number) {
        return new Item(number, NO);
    }

    boolean mayBeMarker() {
        return isMarker != NO;
    }
}
