package dev.pixexpr.frontend.postfix;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.frontend.lower.PlaneDraft;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.ir.Builder;
import java.util.ArrayList;
import java.util.List;

/** Cuts a text into tokens at white space, but not at that after a comma in brackets. A lone {@code #} may start a comment. */
final class Splitter {
    private Splitter() {}

    static List<Span> split(Span program, boolean hasComments, Diagnostics diagnostics) {
        String text = program.text();
        List<Span> tokens = new ArrayList<>();
        int start = skipSpace(text, 0);
        while (start < text.length()) {
            Builder.stopIfInterrupted();
            int end = end(text, start);
            if (hasComments && end == start + 1 && text.charAt(start) == '#') {
                int lineEnd = text.indexOf('\n', start);
                start = lineEnd < 0 ? text.length() : skipSpace(text, lineEnd);
                continue;
            }
            Span token = program.source().span(program.start() + start, program.start() + end);
            if (tokens.size() == PlaneDraft.SIZE_LIMIT) {
                throw diagnostics.fatal(Diagnostic.error(
                        Code.LIMIT, token.position(), "the program passes the limit of 1,000,000 tokens"));
            }
            tokens.add(token);
            start = skipSpace(text, end);
        }
        return tokens;
    }

    private static int end(String text, int start) {
        // A label may hold any character, so `#a[1,` is whole.
        boolean isLabel = text.charAt(start) == '#';
        boolean inBrackets = false;
        int at = start;
        while (at < text.length() && !isSpace(text.charAt(at))) {
            char c = text.charAt(at++);
            inBrackets = c == '[' || (inBrackets && c != ']');
            if (c == ',' && inBrackets && !isLabel && skipSpace(text, at) < text.length()) {
                at = skipSpace(text, at);
            }
        }
        return at;
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }
}
