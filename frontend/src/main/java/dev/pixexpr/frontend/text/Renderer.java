package dev.pixexpr.frontend.text;

import dev.pixexpr.frontend.text.Diagnostic.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays a diagnostic out as rustc does. No character of the user's that a terminal would act on gets through. */
final class Renderer {
    /** How many chars of a long line are shown before a span's start, and from there on. */
    private static final int BEFORE = 40;

    private static final int AFTER = 60;
    private static final int QUOTED = 48;

    /** How many notes are kept at each end of a long chain. */
    private static final int NOTES = 4;

    private final StringBuilder out = new StringBuilder();
    private final String gutter;

    private Renderer(int digits) {
        gutter = " ".repeat(digits);
    }

    static String render(Diagnostic diagnostic) {
        List<Note> notes = shorten(diagnostic.notes());
        Span span = diagnostic.span();
        int lastLine = span == null ? 1 : span.site().line();
        for (Note note : notes) {
            lastLine = Math.max(
                    lastLine, note.span() == null ? 1 : note.span().site().line());
        }
        Renderer renderer = new Renderer(String.valueOf(lastLine).length());
        String severity = diagnostic.severity().name().toLowerCase(Locale.ROOT);
        renderer.line(severity + "[" + diagnostic.code() + "]: " + diagnostic.message());
        if (span != null) {
            renderer.excerpt(
                    span,
                    diagnostic.plane().isPresent()
                            ? " (plane " + diagnostic.plane().getAsInt() + ")"
                            : "");
        }
        notes.forEach(renderer::note);
        if (diagnostic.help() != null) {
            renderer.line(renderer.gutter + " = help: " + diagnostic.help());
        }
        return renderer.out.toString();
    }

    static String quote(String text) {
        boolean cut = text.length() > QUOTED;
        return "`" + visible(cut ? text.substring(0, boundary(text, QUOTED - 3)) + "..." : text) + "`";
    }

    private static List<Note> shorten(List<Note> notes) {
        int omitted = notes.size() - 2 * NOTES;
        if (omitted < 2) {
            return notes;
        }
        List<Note> kept = new ArrayList<>(notes.subList(0, NOTES));
        kept.add(new Note(omitted + " more notes are left out here", null));
        kept.addAll(notes.subList(NOTES + omitted, notes.size()));
        return kept;
    }

    private void note(Note note) {
        if (note.span() == null) {
            line(gutter + " = note: " + note.message());
        } else {
            line("note: " + note.message());
            excerpt(note.span(), "");
        }
    }

    private void excerpt(Span span, String remark) {
        String text = span.source().text();
        int lineStart = span.source().lineStart(span.start());
        int lineEnd = span.source().lineEnd(span.start());
        boolean fits = lineEnd - lineStart <= BEFORE + AFTER;
        int from = fits ? lineStart : boundary(text, Math.max(lineStart, span.start() - BEFORE));
        int to = fits ? lineEnd : boundary(text, Math.min(lineEnd, span.start() + AFTER));
        String before = (from > lineStart ? "..." : "") + visible(text.substring(from, span.start()));
        String rest = text.substring(span.start(), to) + (to < lineEnd ? "..." : "");
        int marked = width(visible(text.substring(span.start(), Math.min(span.end(), to))));
        String number = String.valueOf(span.site().line());
        line(gutter + "--> " + span.site() + remark);
        line(gutter + " |");
        line(gutter.substring(number.length()) + number + " | " + before + rest);
        line(gutter + " | " + " ".repeat(width(before)) + "^".repeat(Math.max(1, marked)));
    }

    private void line(String text) {
        out.append(visible(text).stripTrailing()).append('\n');
    }

    /** Moves an offset out of the middle of a surrogate pair. */
    private static int boundary(String text, int offset) {
        return offset > 0
                        && offset < text.length()
                        && Character.isSurrogatePair(text.charAt(offset - 1), text.charAt(offset))
                ? offset - 1
                : offset;
    }

    private static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (c == '\t') {
                shown.append("    ");
            } else if (c == ' ' || c == '\r' || c == '\f' || c == 0x0B) {
                shown.append(' ');
            } else if (isInvisible(c)) {
                shown.append(String.format("<U+%04X>", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown.toString();
    }

    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return Character.isSpaceChar(c)
                || type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE;
    }

    /** Returns the cells that a text takes on a terminal. */
    private static int width(String text) {
        return text.codePoints().map(Renderer::width).sum();
    }

    private static int width(int c) {
        if (c < 0x300) {
            return 1;
        }
        if (Character.getType(c) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean punctuationOrKana = (c >= 0x3001 && c <= 0x30FF) || (c >= 0xFF01 && c <= 0xFF60);
        boolean hangul = c >= 0xAC00 && c <= 0xD7A3;
        return Character.isIdeographic(c) || Character.isEmojiPresentation(c) || punctuationOrKana || hangul ? 2 : 1;
    }
}
