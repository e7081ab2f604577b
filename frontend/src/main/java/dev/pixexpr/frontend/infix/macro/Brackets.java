package dev.pixexpr.frontend.infix.macro;

import dev.pixexpr.frontend.infix.text.Kind;
import dev.pixexpr.frontend.infix.text.Token;
import java.util.BitSet;
import java.util.List;

/** Finds the structure of tokens that are not parsed yet, and need not make sense. */
final class Brackets {
    private Brackets() {}

    /** Returns the index of the {@code )} that closes the {@code (} at an index, or -1. */
    static int closing(List<Token> tokens, int open) {
        int depth = 0;
        for (int i = open; i < tokens.size(); i++) {
            Kind kind = tokens.get(i).kind();
            if (kind == Kind.OPEN_PAREN) {
                depth++;
            } else if (kind == Kind.CLOSE_PAREN && --depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** Returns the index of the {@code ?} in {@code ( C ? A : B )}, or -1 if the tokens do not look like that. */
    static int question(List<Token> tokens) {
        if (tokens.isEmpty() || !tokens.getFirst().is(Kind.OPEN_PAREN) || closing(tokens, 0) != tokens.size() - 1) {
            return -1;
        }
        for (int i = 1; i < tokens.size(); i++) {
            if (tokens.get(i).is(Kind.OPEN_PAREN)) {
                i = closing(tokens, i);
            } else if (tokens.get(i).is(Kind.QUESTION)) {
                return i;
            }
        }
        return -1;
    }

    /**
     * Returns where the arm of a conditional that starts at an index ends: at a {@code :} or {@code )} that belongs to
     * something before the arm, or at the end of the tokens.
     */
    static int endOfArm(List<Token> tokens, int start) {
        int parentheses = 0;
        int conditionals = 0;
        int brackets = 0;
        BitSet holdsComma = new BitSet();
        int afterOffsets = -1;
        for (int i = start; i < tokens.size(); i++) {
            Kind kind = tokens.get(i).kind();
            if (kind == Kind.OPEN_PAREN) {
                parentheses++;
            } else if (kind == Kind.CLOSE_PAREN && --parentheses < 0) {
                return i;
            } else if (parentheses > 0) {
                continue;
            }
            if (kind == Kind.OPEN_BRACKET) {
                holdsComma.clear(++brackets);
            } else if (kind == Kind.COMMA) {
                holdsComma.set(brackets);
            } else if (kind == Kind.CLOSE_BRACKET && brackets > 0) {
                afterOffsets = holdsComma.get(brackets--) ? i + 1 : -1;
            } else if (kind == Kind.QUESTION) {
                conditionals++;
            } else if (kind == Kind.COLON
                    && !(i == afterOffsets && namesBoundary(tokens, i + 1))
                    && --conditionals < 0) {
                return i;
            }
        }
        return tokens.size();
    }

    private static boolean namesBoundary(List<Token> tokens, int index) {
        return index < tokens.size()
                && (tokens.get(index).is("c") || tokens.get(index).is("m"));
    }
}
