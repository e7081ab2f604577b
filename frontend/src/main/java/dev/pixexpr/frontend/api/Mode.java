package dev.pixexpr.frontend.api;

/** How often a program runs. */
public enum Mode {
    /** Once for each sample of each plane. */
    PIXEL,
    /** Once for the frame. */
    FRAME
}
