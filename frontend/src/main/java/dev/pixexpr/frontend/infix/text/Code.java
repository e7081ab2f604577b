package dev.pixexpr.frontend.infix.text;

import java.util.Locale;

/** The kinds of mistake, and of warning, that are particular to infix programs. */
public enum Code {
    AMBIGUOUS_CALL,
    ARGUMENT_COUNT,
    ARRAY,
    ASSERTION,
    ASSIGNMENT,
    DIRECTIVE,
    DUPLICATE,
    ERROR_DIRECTIVE,
    JUMP,
    LIMIT,
    LITERAL,
    MISSING_RESULT,
    NEGATED_BASE,
    NO_OVERLOAD,
    NOT_CONSTANT,
    NUMBER,
    OCTAL,
    RECURSION,
    RESERVED_NAME,
    RETURN,
    SKIPPED_EFFECT,
    SYNTAX,
    TYPE,
    UNASSIGNED,
    UNKNOWN_FUNCTION,
    UNKNOWN_LABEL,
    UNKNOWN_NAME,
    UNKNOWN_PARAMETER,
    UNUSED_VALUE,
    WRONG_MODE;

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
