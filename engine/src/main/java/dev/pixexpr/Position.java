package dev.pixexpr;

import java.io.Serializable;

/**
 * A place in a program's text.
 *
 * @param source the {@linkplain Source#name name} of the text
 * @param line counted from 1
 * @param column counted from 1
 */
public record Position(String source, int line, int column) implements Serializable {
    /** Returns {@code source:line:column}. */
    @Override
    public String toString() {
        return source + ":" + line + ":" + column;
    }
}
