package dev.pixexpr.frontend.text;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning, in the user's terms.
 *
 * @param severity whether it stops the compilation
 * @param plane the first plane whose program showed it, where the output has several
 * @param code a short name for the kind of mistake, such as {@code stack-underflow}
 * @param message one sentence, with no capital at its start and no full stop
 * @param span where it is; null for a mistake in the options or the inputs
 * @param notes related places, such as the macros and calls that led there, innermost first
 * @param help what to do about it
 */
public record Diagnostic(
        Severity severity,
        OptionalInt plane,
        String code,
        String message,
        @Nullable Span span,
        List<Note> notes,
        @Nullable String help) {
    /** How serious a diagnostic is. */
    public enum Severity {
        ERROR,
        WARNING
    }

    /**
     * More about a diagnostic.
     *
     * @param message a phrase such as "in this call of `f`"
     * @param span the place that it speaks of, if any
     */
    public record Note(String message, @Nullable Span span) {}

    /** Returns an error. */
    public static Diagnostic error(String code, @Nullable Span span, String message) {
        return new Diagnostic(Severity.ERROR, OptionalInt.empty(), code, message, span, List.of(), null);
    }

    /** Returns a warning. */
    public static Diagnostic warning(String code, @Nullable Span span, String message) {
        return new Diagnostic(Severity.WARNING, OptionalInt.empty(), code, message, span, List.of(), null);
    }

    /** Returns the user's text in backticks for a message: shortened if long, and with invisible characters shown. */
    public static String quote(String text) {
        return Renderer.quote(text);
    }

    /** Returns this with one more note. */
    public Diagnostic withNote(String note, @Nullable Span place) {
        return withNotes(List.of(new Note(note, place)));
    }

    /** Returns this with more notes. */
    public Diagnostic withNotes(List<Note> more) {
        List<Note> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Diagnostic(severity, plane, code, message, span, all, help);
    }

    /** Returns this with other help, or with none. */
    public Diagnostic withHelp(@Nullable String advice) {
        return new Diagnostic(severity, plane, code, message, span, notes, advice);
    }

    Diagnostic inPlane(OptionalInt index) {
        return new Diagnostic(severity, index, code, message, span, notes, help);
    }

    /** Returns whether this is an error. */
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** Returns the lines that a user sees, each ending in LF. The middle of a long chain of notes is left out. */
    public String render() {
        return Renderer.render(this);
    }
}
