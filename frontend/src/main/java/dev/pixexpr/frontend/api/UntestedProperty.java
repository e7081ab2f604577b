package dev.pixexpr.frontend.api;

import dev.pixexpr.frontend.text.Diagnostic;

/**
 * A property that a program takes for granted.
 *
 * @param clip the number of the input
 * @param name the name of the property
 * @param warning what to tell the user, once, if a frame lacks it
 */
public record UntestedProperty(int clip, String name, Diagnostic warning) {}
