package dev.pixexpr.frontend.flow;

/** A graph has so many variables that meet so many joins that the work would grow out of proportion to its size. */
public final class TooComplexException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooComplexException() {}
}
