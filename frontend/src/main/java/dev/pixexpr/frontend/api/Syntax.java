package dev.pixexpr.frontend.api;

/** How a program is written. */
public enum Syntax {
    POSTFIX,
    INFIX,
    /** The text form of the IR: one text for all planes, which brings its own mode, boundaries and output. */
    IR
}
