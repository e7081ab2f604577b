package dev.pixexpr.conformance.cases;

import dev.pixexpr.image.Plane;
import dev.pixexpr.image.SampleType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Samples of any type as doubles, and their spelling, with no loss. A NaN other than the one that programs store
 * carries the sample's bits in the low half of the double, and is spelled {@code nan:} and those bits in hex.
 */
final class SampleValues {
    private static final Pattern ODD_NAN = Pattern.compile("nan:(\\p{XDigit}{4}|\\p{XDigit}{8})");

    private SampleValues() {}

    /** Returns the value of one sample. */
    static double get(Plane plane, int x, int y) {
        double value = plane.get(x, y);
        if (!Double.isNaN(value)) {
            return value;
        }
        int bits = plane.getBits(x, y);
        return bits == usualNan(plane.type().sample()) ? Double.NaN : nan(bits);
    }

    /** Returns every sample, row after row. */
    static double[] of(Plane plane) {
        int width = plane.type().width();
        double[] values = new double[width * plane.type().height()];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(plane, i % width, i / width);
        }
        return values;
    }

    /**
     * Returns the bits of a sample. An integer need only fit its bytes: a 10-bit plane may hold 2000.
     *
     * @throws IllegalArgumentException if no sample of that type has the value
     */
    static int bits(SampleType type, double value) {
        if (!type.isFloat()) {
            if (value != Math.rint(value) || value < 0 || value >= Math.scalb(1.0, 8 * type.bytes())) {
                throw new IllegalArgumentException(spell(value) + " does not fit a sample of type " + type);
            }
            return (int) (long) value;
        }
        if (Double.isNaN(value)) {
            return payload(value) == 0 ? usualNan(type) : payload(value);
        }
        return type.bits() == 16 ? Float.floatToFloat16((float) value) : Float.floatToRawIntBits((float) value);
    }

    /** Returns a whole number without a point, and any other so that it reads back exactly. */
    static String spell(double value) {
        if (Double.isNaN(value)) {
            return payload(value) == 0 ? "nan" : "nan:" + Integer.toHexString(payload(value));
        }
        if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        }
        boolean whole = Math.abs(value) < 1e15 && Double.compare(value, (double) (long) value) == 0;
        return whole ? Long.toString((long) value) : Double.toString(value);
    }

    /**
     * Reads the spelling of a value that is not finite.
     *
     * @throws IllegalArgumentException if the text is none
     */
    static double parse(String text) {
        Matcher odd = ODD_NAN.matcher(text);
        return switch (text) {
            case "nan" -> Double.NaN;
            case "inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case String _ when odd.matches() -> nan(Integer.parseUnsignedInt(odd.group(1), 16));
            default ->
                throw new IllegalArgumentException(
                        "expected a number, \"nan\", \"inf\" or \"-inf\", not \"" + text + "\"");
        };
    }

    private static int usualNan(SampleType type) {
        return type.bits() == 16 ? 0x7E00 : 0x7FC00000;
    }

    private static double nan(int bits) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(Double.NaN) | Integer.toUnsignedLong(bits));
    }

    private static int payload(double nan) {
        return (int) Double.doubleToRawLongBits(nan);
    }
}
