package dev.pixexpr.frontend.infix.text;

/** What a {@link Token} is. Keywords are names, since the preprocessor treats them as such. */
public enum Kind {
    NAME(""),
    /** A name that starts with {@code $}. */
    DOLLAR_NAME(""),
    NUMBER(""),
    /** {@code @} and a name. */
    DIRECTIVE(""),
    /** Text that is no token. It is an error only if it reaches the parser. */
    INVALID(""),
    END(""),
    NEWLINE("\n"),

    PASTE("@@"),
    POWER("**"),
    OR("||"),
    AND("&&"),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS_EQUAL("<="),
    GREATER_EQUAL(">="),
    PLUS_ASSIGN("+="),
    MINUS_ASSIGN("-="),
    TIMES_ASSIGN("*="),
    DIVIDE_ASSIGN("/="),

    BIT_OR("|"),
    BIT_XOR("^"),
    BIT_AND("&"),
    LESS("<"),
    GREATER(">"),
    PLUS("+"),
    MINUS("-"),
    TIMES("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    NOT("!"),
    BIT_NOT("~"),
    ASSIGN("="),
    QUESTION("?"),
    COLON(":"),
    COMMA(","),
    SEMICOLON(";"),
    DOT("."),
    OPEN_PAREN("("),
    CLOSE_PAREN(")"),
    OPEN_BRACKET("["),
    CLOSE_BRACKET("]"),
    OPEN_BRACE("{"),
    CLOSE_BRACE("}");

    private final String spelling;

    Kind(String spelling) {
        this.spelling = spelling;
    }

    /** Returns the one text that tokens of this kind have, or nothing if it varies. */
    public String spelling() {
        return spelling;
    }

    /** Returns by how much a token of this kind changes the number of open parentheses and square brackets. */
    public int nesting() {
        return switch (this) {
            case OPEN_PAREN, OPEN_BRACKET -> 1;
            case CLOSE_PAREN, CLOSE_BRACKET -> -1;
            default -> 0;
        };
    }
}
