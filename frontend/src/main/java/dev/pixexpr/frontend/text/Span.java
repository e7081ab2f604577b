package dev.pixexpr.frontend.text;

import dev.pixexpr.ir.Site;

/**
 * A piece of a text. An empty one points between two characters.
 *
 * @param source the text
 * @param start the offset of the first char
 * @param end the offset after the last char
 */
public record Span(Source source, int start, int end) {
    /** Returns the characters. */
    public String text() {
        return source.text().substring(start, end);
    }

    /** Returns the name of the source, and the line and column of the start. */
    public Site site() {
        return new Site(source.name(), source.line(start), source.column(start));
    }

    /** Returns the span from here to the end of {@code last}, or this one if that does not follow in the same text. */
    public Span to(Span last) {
        return last.source == source && last.end > end ? new Span(source, start, last.end) : this;
    }
}
