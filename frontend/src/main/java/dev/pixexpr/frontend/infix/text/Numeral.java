package dev.pixexpr.frontend.infix.text;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two values of a number.
 *
 * @param exact what the preprocessor computes with: a {@link Long} or a {@link Double}
 * @param rounded what the program computes with
 */
public record Numeral(Number exact, float rounded) {
    private static final Pattern DECIMAL = Pattern.compile("(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}++(\\.\\p{XDigit}*+)?([pP][+-]?\\d++)?");

    /** The most octal digits that a finite binary32 value has. */
    private static final int OCTAL_DIGITS = 43;

    /** Returns the result of folding. */
    public static Numeral of(Number exact) {
        return new Numeral(exact, exact.floatValue());
    }

    /** Reads a number that has no sign, or returns null if the text is none. */
    static @Nullable Numeral parse(String text) {
        if (isOctal(text)) {
            String digits = text.replaceFirst("^0+(?=.)", "");
            float rounded =
                    digits.length() > OCTAL_DIGITS ? Float.POSITIVE_INFINITY : new BigInteger(digits, 8).floatValue();
            return new Numeral(wrapped(digits, 8), rounded);
        }
        if (hasOnlyDigits(text, 10)) {
            return new Numeral(wrapped(text, 10), Float.parseFloat(text));
        }
        if (DECIMAL.matcher(text).matches()) {
            return real(text);
        }
        if (!HEX.matcher(text).matches()) {
            return null;
        }
        String digits = text.substring(2);
        if (hasOnlyDigits(digits, 16)) {
            return new Numeral(wrapped(digits, 16), Float.parseFloat(text + "p0"));
        }
        return real(text.contains("p") || text.contains("P") ? text : text + "p0");
    }

    /** Returns whether the text is a zero and more digits below 8. */
    public static boolean isOctal(String text) {
        return text.length() > 1 && text.charAt(0) == '0' && hasOnlyDigits(text, 8);
    }

    private static Numeral real(String text) {
        return new Numeral(Double.parseDouble(text), Float.parseFloat(text));
    }

    private static boolean hasOnlyDigits(String text, int radix) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.digit(text.charAt(i), radix) < 0) {
                return false;
            }
        }
        return true;
    }

    private static long wrapped(String digits, int radix) {
        long value = 0;
        for (int i = 0; i < digits.length(); i++) {
            value = value * radix + Character.digit(digits.charAt(i), radix);
        }
        return value;
    }
}
