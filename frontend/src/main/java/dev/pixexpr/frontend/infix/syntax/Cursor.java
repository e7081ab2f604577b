package dev.pixexpr.frontend.infix.syntax;

import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.frontend.infix.text.InfixOperator;
import dev.pixexpr.frontend.infix.text.Kind;
import dev.pixexpr.frontend.infix.text.Problem;
import dev.pixexpr.frontend.infix.text.Token;
import dev.pixexpr.ir.Builder;
import java.util.List;
import java.util.Set;

/** A position in the tokens of a pass. Inside parentheses and square brackets it does not see newlines. */
final class Cursor {
    private static final Set<String> KEYWORDS = Set.of("if", "else", "while", "goto", "function", "return");

    private final List<Token> tokens;
    private int position;
    private int brackets;

    Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    static boolean isName(Token token) {
        return token.is(Kind.NAME)
                && !KEYWORDS.contains(token.text())
                && token.text().indexOf('$') < 0;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        int index = visible(position);
        for (int i = 0; i < ahead; i++) {
            index = visible(index + 1);
        }
        return at(index);
    }

    /** Returns the last token taken. */
    Token previous() {
        return at(Math.max(0, position - 1));
    }

    Token next() {
        Builder.stopIfInterrupted();

        position = visible(position);
        Token token = at(position++);
        brackets += token.kind().nesting();
        return token;
    }

    boolean accept(Kind kind) {
        boolean found = peek().is(kind);
        if (found) {
            next();
        }
        return found;
    }

    Token expect(Kind kind) {
        if (!peek().is(kind)) {
            throw unexpected("`" + kind.spelling() + "`").failure();
        }
        return next();
    }

    Token expectName(String what) {
        if (!isName(peek())) {
            throw unexpected(what).failure();
        }
        return next();
    }

    /** Takes the bracket that closes another, or fails with what else could have come. */
    Token close(Token open, String alternatives) {
        Kind kind = open.is(Kind.OPEN_PAREN) ? Kind.CLOSE_PAREN : Kind.CLOSE_BRACKET;
        if (peek().is(kind)) {
            return next();
        }
        Problem problem = unexpected(alternatives + "`" + kind.spelling() + "`");
        if (at(position).is(Kind.NEWLINE) && !peek().is(Kind.INVALID)) {
            problem = new Problem(
                    Code.SYNTAX, at(position), "expected " + alternatives + "`" + kind.spelling() + "` here");
        }
        throw problem.note(open.extent(), "the " + open + " is here").failure();
    }

    void skipNewlines() {
        position = afterNewlines(position);
    }

    /** Returns the next token that is no newline. */
    Token peekPastNewlines() {
        return at(afterNewlines(position));
    }

    boolean endsStatement(int ahead) {
        return switch (peek(ahead).kind()) {
            case NEWLINE, SEMICOLON, CLOSE_BRACE, END -> true;
            default -> false;
        };
    }

    /** Returns whether the {@code (} after the next token holds a {@code ;}, as no call does. */
    boolean startsLoopHeader() {
        int depth = 0;
        for (int i = position + 1; i < tokens.size(); i++) {
            Kind kind = tokens.get(i).kind();
            depth += kind.nesting();
            if (depth <= 0 || kind == Kind.SEMICOLON || startsLine(i, "for")) {
                return depth > 0 && kind == Kind.SEMICOLON;
            }
        }
        return false;
    }

    /** Returns the error for the next token, which is not what was wanted. */
    Problem unexpected(String wanted) {
        return Surprises.describe(wanted, previous(), peek(), peek(1));
    }

    /** Skips the rest of a broken statement: up to its end or a brace. */
    void recover() {
        for (; ; position++) {
            Kind kind = at(position).kind();
            boolean ends = switch (kind) {
                case END, OPEN_BRACE, CLOSE_BRACE -> true;
                case SEMICOLON -> brackets <= 0;
                case NEWLINE -> brackets <= 0 || looksLikeStatement(position + 1);
                default -> false;
            };
            if (ends) {
                brackets = 0;
                return;
            }
            brackets += kind.nesting();
        }
    }

    private boolean looksLikeStatement(int index) {
        Kind second = at(index + 1).kind();
        return KEYWORDS.contains(at(index).text()) || second == Kind.ASSIGN || InfixOperator.compound(second) != null;
    }

    private boolean startsLine(int index, String word) {
        return at(index).is(word) && at(index - 1).is(Kind.NEWLINE);
    }

    private int visible(int index) {
        return brackets > 0 ? afterNewlines(index) : index;
    }

    private int afterNewlines(int start) {
        int index = start;
        while (at(index).is(Kind.NEWLINE)) {
            index++;
        }
        return index;
    }

    private Token at(int index) {
        return tokens.get(Math.min(index, tokens.size() - 1));
    }
}
