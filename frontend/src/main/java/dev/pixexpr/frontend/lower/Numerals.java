package dev.pixexpr.frontend.lower;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers, each rounded once, straight to binary32. */
public final class Numerals {
    private static final Pattern OCTAL = Pattern.compile("0[0-7]++");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d++)?+");
    private static final Pattern HEX =
            Pattern.compile("[-+]?+0[xX]\\p{XDigit}++(?:\\.\\p{XDigit}*+)?+(?:[pP][-+]?+\\d++)?+");

    /** More octal digits than these make 2^129 or more. */
    private static final int OCTAL_DIGITS = 43;

    private Numerals() {}

    /** Returns the number that a token spells, which may be infinite, or null if it spells none. */
    public static @Nullable Float read(String token) {
        if (isOctal(token)) {
            String digits = token.replaceFirst("^0+(?=.)", "");
            return digits.length() > OCTAL_DIGITS ? Float.POSITIVE_INFINITY : new BigInteger(digits, 8).floatValue();
        }
        if (DECIMAL.matcher(token).matches()) {
            return Float.parseFloat(token);
        }
        if (HEX.matcher(token).matches()) {
            return Float.parseFloat(token.indexOf('p') < 0 && token.indexOf('P') < 0 ? token + "p0" : token);
        }
        return null;
    }

    /** Returns whether a token is a 0 and more digits below 8. */
    public static boolean isOctal(String token) {
        return token.charAt(0) == '0' && OCTAL.matcher(token).matches();
    }
}
