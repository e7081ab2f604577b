package dev.pixexpr.frontend.infix.text;

import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.ir.Builder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens. It never fails: what is no token becomes a {@link Kind#INVALID} one. */
public final class Lexer {
    private static final Kind[] KINDS = Kind.values();

    private final String text;
    private final int end;
    private final Span span;
    private final boolean library;

    /** The token whose place all tokens take, if the text is pasted and so stands nowhere. */
    private final @Nullable Token origin;

    private int position;

    /** Starts on a part of a source, which is a library's or the user's. */
    public Lexer(Span span, boolean library) {
        this(span.source().text(), span.start(), span.end(), span, library, null);
    }

    private Lexer(String text, int start, int end, Span span, boolean library, @Nullable Token origin) {
        this.text = text;
        this.position = start;
        this.end = end;
        this.span = span;
        this.library = library;
        this.origin = origin;
    }

    /** Returns the tokens of the joined text of two, at the place of the operator that joins them. */
    public static List<Token> paste(Token left, Token operator, Token right) {
        String joined = left.text() + right.text();
        Lexer lexer = new Lexer(joined, 0, joined.length(), operator.span(), operator.isLibrary(), operator);
        List<Token> tokens = new ArrayList<>();
        for (Token token = lexer.next(); !token.is(Kind.END); token = lexer.next()) {
            tokens.add(token);
        }
        return tokens;
    }

    /** Returns the next token; at the end, a {@link Kind#END} each time. */
    public Token next() {
        Builder.stopIfInterrupted();
        int blanks = position;
        while (peek(0) == ' ' || peek(0) == '\t' || peek(0) == '\r') {
            position++;
        }
        if (peek(0) == '#') {
            while (position < end && peek(0) != '\n') {
                position++;
            }
        }
        int start = position;
        Kind kind = scan();
        // Names are interned so that looking one up takes the same time whatever its length.
        String spelling =
                kind.spelling().isEmpty() ? text.substring(start, position).intern() : kind.spelling();
        Numeral numeral = kind == Kind.NUMBER ? Numeral.parse(spelling) : null;
        if (kind == Kind.NUMBER && numeral == null) {
            kind = Kind.INVALID;
        }
        if (origin != null) {
            return new Token(kind, spelling, numeral, false, span, library, origin.expansion());
        }
        // The end of a line is shown right after its last token, not after blanks and a comment.
        boolean ends = kind == Kind.NEWLINE || kind == Kind.END;
        Span place = new Span(span.source(), ends ? blanks : start, ends ? blanks : position);
        return new Token(kind, spelling, numeral, start > blanks, place, library, null);
    }

    private Kind scan() {
        if (position == end) {
            return Kind.END;
        }
        char first = peek(0);
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            scanNumber();
            return Kind.NUMBER;
        }
        if (isLetter(first) || (first == '@' && isLetter(peek(1)))) {
            scanName();
            return first == '@' ? Kind.DIRECTIVE : first == '$' ? Kind.DOLLAR_NAME : Kind.NAME;
        }
        for (Kind kind : KINDS) {
            String spelling = kind.spelling();
            if (!spelling.isEmpty()
                    && spelling.charAt(0) == first
                    && (spelling.length() == 1 || spelling.charAt(1) == peek(1))) {
                position += spelling.length();
                return kind;
            }
        }
        position = Math.min(end, text.offsetByCodePoints(position, 1));
        return Kind.INVALID;
    }

    private void scanName() {
        int start = position++;
        while (isLetter(peek(0)) || isDigit(peek(0))) {
            if (peek(0) == '$' && position - start == "return".length() && text.startsWith("return", start)) {
                break;
            }
            position++;
        }
    }

    /** Takes all that could be meant as one number, so that {@code 1.5f} is one mistake and {@code 3x3} pastes whole. */
    private void scanNumber() {
        char exponent = peek(0) == '0' && Character.toLowerCase(peek(1)) == 'x' ? 'p' : 'e';
        while (isDigit(peek(0)) || isLetter(peek(0)) || peek(0) == '.') {
            boolean signed = Character.toLowerCase(peek(0)) == exponent && (peek(1) == '+' || peek(1) == '-');
            position += signed && isDigit(peek(2)) ? 2 : 1;
        }
    }

    private char peek(int ahead) {
        return position + ahead < end ? text.charAt(position + ahead) : '\0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
    }
}
