package dev.pixexpr.frontend.infix.text;

import dev.pixexpr.frontend.text.Span;
import java.util.Objects;

/**
 * A run of tokens, whose ends may come from different macros.
 *
 * @param first the first token
 * @param last the last token
 */
public record Extent(Token first, Token last) {
    /** Returns the run from the start of this one to the end of another. */
    public Extent to(Extent other) {
        return new Extent(first, other.last);
    }

    /** Returns the piece of the user's text that a message shows for this run. */
    public Span span() {
        Extent shown = shown();
        return cover(shown.first.span(), shown.last.span());
    }

    /** Returns the innermost run around this one that the user wrote. */
    Extent shown() {
        Extent extent = written();
        Expansion expansion = extent.first.expansion();
        while (extent.first.isLibrary() && expansion != null) {
            extent = expansion.use().written();
            expansion = extent.first.expansion();
        }
        return extent;
    }

    /** Returns the innermost run around this one whose ends are written side by side in one text. */
    private Extent written() {
        Token start = first;
        Token end = last;
        while (start.expansion() != end.expansion()) {
            if (Expansion.depthOf(start) >= Expansion.depthOf(end)) {
                start = Objects.requireNonNull(start.expansion()).use().first;
            } else {
                end = Objects.requireNonNull(end.expansion()).use().last;
            }
        }
        return new Extent(start, end);
    }

    /** Returns the span over both, or the first if macros have put them out of order. */
    static Span cover(Span first, Span last) {
        boolean ordered = first.source() == last.source() && first.start() <= last.start();
        return ordered ? first.to(last) : first;
    }
}
