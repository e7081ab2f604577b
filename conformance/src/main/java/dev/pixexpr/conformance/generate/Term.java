package dev.pixexpr.conformance.generate;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** An expression in both syntaxes, with a guess at its values. The guess only steers fresh choices. */
final class Term {
    /** How many pixels are guessed at. */
    static final int PROBES = 8;

    private static final double HUGE = 1e12;

    private final String postfix;
    private final String infix;
    private final double[] guesses = new double[PROBES];

    /** The infix text can be an operand as it is. */
    Term(String postfix, String infix, IntToDoubleFunction guess) {
        this.postfix = postfix;
        this.infix = infix;
        Arrays.setAll(guesses, guess);
    }

    /** Returns a number, which both syntaxes spell alike. */
    static Term number(String text) {
        double value = Double.parseDouble(text);
        return new Term(text, text.startsWith("-") ? "(" + text + ")" : text, _ -> value);
    }

    static Term number(int value) {
        return number(Integer.toString(value));
    }

    /** Returns a word that infix spells with a dollar sign. */
    static Term builtIn(String word, IntToDoubleFunction guess) {
        return new Term(word, "$" + word, guess);
    }

    static Term variable(String name, IntToDoubleFunction guess) {
        return new Term(name + "@", name, guess);
    }

    String postfix() {
        return postfix;
    }

    String infix() {
        return infix;
    }

    double guess(int probe) {
        return guesses[probe];
    }

    /** Returns a finite value with about that share of the guesses below it. */
    double quantile(double share) {
        double[] finite =
                Arrays.stream(guesses).filter(Double::isFinite).sorted().toArray();
        return finite.length == 0 ? 0 : finite[(int) (share * (finite.length - 1))];
    }

    /** Returns whether the values seem to be moderate and to differ between pixels. */
    boolean isLively() {
        return Arrays.stream(guesses).filter(value -> Math.abs(value) < HUGE).count() >= PROBES - 2
                && quantile(1) - quantile(0) > 1e-6 * Math.abs(quantile(1));
    }
}
