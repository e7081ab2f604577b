package dev.pixexpr.frontend.infix.text;

import dev.pixexpr.frontend.text.Span;
import java.util.List;

/** Writes tokens as text that reads as the same tokens. */
public final class TokenText {
    private static final String INDENT = "    ";

    /** Deeper blocks are not indented further, which keeps the text in proportion to the tokens. */
    private static final int DEEPEST = 16;

    /** How much of a message of the user's is shown. */
    private static final int LONGEST_MESSAGE = 1_000;

    private TokenText() {}

    /** Returns the tokens of a message. */
    public static String words(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < tokens.size() && text.length() <= LONGEST_MESSAGE; i++) {
            text.append(i > 0 && needsBlank(tokens.get(i - 1), tokens.get(i)) ? " " : "");
            text.append(tokens.get(i).text());
        }
        return text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text.toString();
    }

    /** Appends a program, indented by its braces and without empty lines. */
    public static void appendProgram(List<Token> tokens, StringBuilder text) {
        int depth = 0;
        Token previous = null;
        for (Token token : tokens) {
            if (token.is(Kind.NEWLINE) || token.is(Kind.END)) {
                text.append(previous == null ? "" : "\n");
                previous = null;
                continue;
            }
            depth -= token.is(Kind.CLOSE_BRACE) ? 1 : 0;
            if (previous == null) {
                text.repeat(INDENT, Math.clamp(depth, 0, DEEPEST));
            } else if (needsBlank(previous, token)) {
                text.append(' ');
            }
            text.append(token.text());
            depth += token.is(Kind.OPEN_BRACE) ? 1 : 0;
            previous = token;
        }
    }

    private static boolean needsBlank(Token left, Token right) {
        if (isAsWritten(left)
                && isAsWritten(right)
                && left.expansion() == right.expansion()
                && left.span().source() == right.span().source()
                && left.span().end() == right.span().start()) {
            return false;
        }
        if (left.kind().nesting() > 0 || (left.is(Kind.DOT) && right.isWord())) {
            return false;
        }
        return switch (right.kind()) {
            case CLOSE_PAREN, CLOSE_BRACKET, COMMA, SEMICOLON -> false;
            case OPEN_PAREN, OPEN_BRACKET, DOT -> right.isSpaced() || !left.isWord();
            default -> true;
        };
    }

    private static boolean isAsWritten(Token token) {
        Span span = token.span();
        return span.end() - span.start() == token.text().length()
                && span.source().text().startsWith(token.text(), span.start());
    }
}
