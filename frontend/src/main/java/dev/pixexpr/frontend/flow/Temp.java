package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A value in a {@link FlowGraph}. It may be used wherever every path has passed its definition, also in other blocks;
 * a constant may be used anywhere.
 */
public final class Temp {
    final Type type;
    final int bits;

    /** The block that defines it; a constant has none. */
    final @Nullable Block block;

    /** Takes it to other blocks, once one uses it. */
    @Nullable
    Slot carrier;

    /** What it has become in the kernel. */
    @Nullable
    Value value;

    Temp(Type type, int bits, @Nullable Block block) {
        this.type = type;
        this.bits = bits;
        this.block = block;
    }

    /** Returns a float constant. */
    public static Temp of(float number) {
        return new Temp(Type.F32, Float.floatToIntBits(number), null);
    }

    /** Returns an integer constant. */
    public static Temp ofInt(int number) {
        return new Temp(Type.I32, number, null);
    }

    /** Returns a boolean constant. */
    public static Temp of(boolean truth) {
        return new Temp(Type.BOOL, truth ? 1 : 0, null);
    }

    /** Returns whether this is a constant. */
    public boolean isConstant() {
        return block == null;
    }

    /** Returns the number in a float constant. */
    public float asFloat() {
        return Float.intBitsToFloat(bits);
    }
}
