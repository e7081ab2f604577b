package dev.pixexpr.frontend.flow;

import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A value in a {@link FlowGraph}. It may be used wherever every path has passed its definition, also in other blocks;
 * a constant may be used anywhere.
 */
public final class Temp {
    record Side(Access.Size size, Runnable whenAsked) {}

    final Type type;
    final int bits;

    private final boolean constant;

    /** The side that a constant is. Code takes it as a value of the IR. */
    @Nullable
    Side side;

    /** The block that defines it. A constant has none, nor has what the structuriser adds. */
    final @Nullable Block block;

    /** Takes it to other blocks, once one uses it. */
    @Nullable
    Slot carrier;

    /** What it has become in the kernel. */
    @Nullable
    Value value;

    Temp(Type type, @Nullable Block block) {
        this.type = type;
        this.block = block;
        bits = 0;
        constant = false;
    }

    private Temp(Type type, int bits) {
        this.type = type;
        this.bits = bits;
        block = null;
        constant = true;
    }

    /** Returns a float constant. */
    public static Temp of(float number) {
        return new Temp(Type.F32, Float.floatToIntBits(number));
    }

    /** Returns the width or the height of a plane, as a float constant that tells when its number is asked for. */
    public static Temp of(PlaneType plane, Access.Position axis, Runnable whenAsked) {
        Access.Size size = Access.Size.of(plane, axis);
        Temp temp = of((float) size.side());
        temp.side = new Side(size, whenAsked);
        return temp;
    }

    /** Returns an integer constant. */
    public static Temp ofInt(int number) {
        return new Temp(Type.I32, number);
    }

    /** Returns a boolean constant. */
    public static Temp of(boolean truth) {
        return new Temp(Type.BOOL, truth ? 1 : 0);
    }

    /** Returns whether this is a constant. */
    public boolean isConstant() {
        return constant;
    }

    /** Returns the side that this is, if it is one. */
    public Access.@Nullable Size size() {
        return side == null ? null : side.size;
    }

    /** Returns the type. */
    public Type type() {
        return type;
    }

    /** Returns the bits of a constant. */
    public int bits() {
        if (side != null) {
            side.whenAsked.run();
        }
        return bits;
    }

    /** Returns the number in a float constant. */
    public float asFloat() {
        return Float.intBitsToFloat(bits());
    }
}
