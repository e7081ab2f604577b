package dev.pixexpr.conformance.generate;

import dev.pixexpr.conformance.generate.Option.Literal;
import java.math.BigDecimal;
import java.util.List;

/** Chooses constants. */
final class Literals {
    /** Where rounding, conversion, range reduction or the format itself changes its ways. */
    static final List<String> EDGES = List.of(
            "0",
            "-0",
            "1",
            "-1",
            "0.5",
            "-0.5",
            "2",
            "1.5",
            "2.5",
            "0.49999997",
            "127",
            "128",
            "255",
            "255.5",
            "256",
            "1023",
            "32767",
            "32768",
            "65504",
            "65520",
            "65535",
            "65536",
            "8388607.5",
            "8388609",
            "16777216",
            "2147483520",
            "2147483648",
            "-2147483648",
            "4294967296",
            "1e-45",
            "1e-39",
            "1.17549435e-38",
            "5.96e-8",
            "1e-20",
            "1e20",
            "3.4028235e38",
            "-3.4028235e38",
            "88.7",
            "-104",
            "1.5707964");

    static final List<String> PERCENTAGES = List.of("50", "0", "100", "1", "99.9", "25", "33.333332", "-3", "250");

    private static final List<Integer> DIVISORS =
            List.of(2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 25, 49, 100, 219, 255, 256, 257, 1023, 65535, -2, -3);
    /** Those that are products, quotients or roots, and some for each other method. */
    private static final List<String> EXPONENTS =
            List.of("2", "3", "0.5", "-1", "4", "-2", "-0.5", "0", "1", "0.45", "2.2", "-2.4", "5", "6.5", "9");

    private static final int BOUND = 1 << 24;

    private final Choices choices;
    private final Profile profile;

    Literals(Choices choices, Profile profile) {
        this.choices = choices;
        this.profile = profile;
    }

    Term any() {
        Literal kind = choices.weighted(List.of(Literal.values()), profile::weight);
        if (kind == Literal.EDGE) {
            return Term.number(choices.oneOf(EDGES));
        }
        int most = switch (kind) {
            case INTEGER -> choices.chance(25) ? 300 : 9;
            case EIGHTHS -> 24;
            default -> 3000;
        };
        return spell(kind, choices.usually(1, most, BOUND), choices.chance(15));
    }

    /** Returns a constant that is near a value when it is fresh. */
    Term near(double value) {
        Literal fitting = Math.abs(value) >= 8 || value == Math.rint(value) ? Literal.INTEGER : Literal.DECIMAL;
        Literal kind = choices.weighted(List.of(Literal.INTEGER, Literal.DECIMAL), each -> each == fitting ? 1 : 0);
        int units = choices.wish(BOUND, () -> (int) Math.rint(Math.abs(value) * (kind == Literal.DECIMAL ? 1000 : 1)));
        return spell(kind, units, choices.chance(value < 0 ? 100 : 0));
    }

    Term exponent() {
        return Term.number(choices.oneOf(EXPONENTS));
    }

    Term divisor() {
        return Term.number(choices.oneOf(DIVISORS));
    }

    /** Returns a power of two, or another scale that is no larger, by which a spread comes to fill a range. */
    Term scale(double spread, double range) {
        int wanted = spread > 0 ? Math.getExponent(range / spread) : 0;
        int size = choices.wish(40, () -> Math.abs(wanted));
        int exponent = choices.chance(wanted < 0 ? 100 : 0) ? -size : size;
        return Term.number(Float.toString(Math.scalb(choices.chance(25) ? 0.9f : 1f, exponent)));
    }

    private Term spell(Literal kind, int units, boolean negative) {
        BigDecimal size = switch (kind) {
            case EIGHTHS -> BigDecimal.valueOf(125L * units, 3);
            case DECIMAL -> BigDecimal.valueOf(units, 3);
            default -> BigDecimal.valueOf(units);
        };
        if (kind == Literal.INTEGER && !negative && choices.chance(4)) {
            String text = choices.chance(50) ? "0" + Integer.toOctalString(units) : "0x" + Integer.toHexString(units);
            return new Term(text, text, _ -> units);
        }
        return Term.number((negative ? "-" : "") + size.stripTrailingZeros().toPlainString());
    }
}
