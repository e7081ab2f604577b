package dev.pixexpr.benchmarks.compare;

import java.util.Locale;

/** Writes measurements with about three significant digits, which is more than they repeat to. */
final class Figures {
    private Figures() {}

    static String number(double value) {
        return String.format(Locale.ROOT, value >= 99.95 ? "%,.0f" : value >= 9.995 ? "%.1f" : "%.2f", value);
    }

    static String ratio(double value) {
        return number(value) + "×";
    }
}
