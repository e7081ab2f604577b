package dev.pixexpr.frontend.lower;

import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Value;
import java.util.Locale;

/** The step limit, as a countdown. The optimiser knows this form, and removes it from loops that it can bound. */
final class Fuel {
    private Fuel() {}

    static String message(int limit) {
        return String.format(Locale.ROOT, "the program takes more steps than the limit of %,d", limit);
    }

    /** Builds one step, and returns the fuel that is left. */
    static Value spend(Builder b, Access.Check check, Value fuel) {
        b.perform(check, b.apply(Basic.ILT, b.i32(0), fuel));
        return b.apply(Basic.ISUB, fuel, b.i32(1));
    }
}
