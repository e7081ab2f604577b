package dev.pixexpr.frontend.infix.macro;

import dev.pixexpr.frontend.infix.text.Kind;
import dev.pixexpr.frontend.infix.text.Problem;
import dev.pixexpr.frontend.infix.text.Token;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What a name expands to. */
sealed interface Macro {
    /** Returns the tokens that the macro keeps. */
    default List<Token> body() {
        return List.of();
    }

    /** A predefined integer. */
    record Fact(long value) implements Macro {}

    /** A predefined width or height, which tells when it is used. */
    record Side(long value, Runnable whenUsed) implements Macro {}

    /** A macro without parameters. */
    record Plain(List<Token> body) implements Macro {}

    /** A macro without parameters whose body grew past a limit when it was defined. Using it is that error. */
    record TooLarge(Problem problem) implements Macro {}

    /**
     * A macro with parameters.
     *
     * @param name where it is defined
     * @param parameters the position of each
     * @param verbatim the positions of those that touch {@code @@}, whose arguments are not expanded first
     * @param body as written
     */
    record Function(Token name, Map<String, Integer> parameters, BitSet verbatim, List<Token> body) implements Macro {
        static Function of(Token name, Map<String, Integer> parameters, List<Token> body) {
            BitSet verbatim = new BitSet();
            for (int i = 1; i < body.size(); i++) {
                Token left = body.get(i - 1);
                Token right = body.get(i);
                if (!right.isSpaced() && (left.is(Kind.PASTE) || right.is(Kind.PASTE))) {
                    Integer position = parameters.get((left.is(Kind.PASTE) ? right : left).text());
                    if (position != null) {
                        verbatim.set(position);
                    }
                }
            }
            return new Function(name, parameters, verbatim, body);
        }
    }
}
