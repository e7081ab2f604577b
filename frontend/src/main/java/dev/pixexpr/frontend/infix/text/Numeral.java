package dev.pixexpr.frontend.infix.text;

import dev.pixexpr.frontend.lower.Numerals;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The two values of a number.
 *
 * @param exact what the preprocessor computes with: a {@link Long} or a {@link Double}
 * @param rounded what the program computes with
 */
public record Numeral(Number exact, float rounded) {
    /** Returns the result of folding. */
    public static Numeral of(Number exact) {
        return new Numeral(exact, exact.floatValue());
    }

    /** Reads a number that has no sign, or returns null if the text is none. */
    static @Nullable Numeral parse(String text) {
        Float rounded = Numerals.read(text);
        return rounded == null ? null : new Numeral(exact(text.toLowerCase(Locale.ROOT)), rounded);
    }

    private static Number exact(String text) {
        boolean isHex = text.startsWith("0x");
        int radix = isHex ? 16 : Numerals.isOctal(text) ? 8 : 10;
        long wrapped = 0;
        for (int i = isHex ? 2 : 0; i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), radix);
            if (digit < 0) {
                return Double.valueOf(isHex && !text.contains("p") ? text + "p0" : text);
            }
            wrapped = wrapped * radix + digit;
        }
        return wrapped;
    }
}
