package dev.pixexpr.frontend.postfix;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.Dialect;
import dev.pixexpr.Mode;
import dev.pixexpr.frontend.lower.ClipRef;
import dev.pixexpr.frontend.lower.FloatOp;
import dev.pixexpr.frontend.lower.GraphDraft;
import dev.pixexpr.frontend.lower.Numerals;
import dev.pixexpr.frontend.lower.PlaneDraft;
import dev.pixexpr.frontend.lower.Reductions;
import dev.pixexpr.frontend.lower.Scalars;
import dev.pixexpr.frontend.postfix.Lexeme.Counted;
import dev.pixexpr.frontend.postfix.Lexeme.Named;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.NearMiss;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.ir.Access.SetProperty;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Reduction;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells what each token says, and reports those that say nothing in this mode. */
final class Vocabulary {
    private static final Map<String, Lexeme> FIXED = fixedWords();

    /** Each of these is matched against what follows a token's leading name. */
    private static final Pattern READ = Pattern.compile(
            "(?:\\^(\\d++))?+(?:(\\[(?:(-?\\d++),\\s*+(-?\\d++)(?:,\\s*+(-?\\d++))?+)?+])(?::([cmb]))?+)?+");

    private static final Pattern PROPERTY = Pattern.compile("\\.([A-Za-z_]\\w*+)(\\?)?+");
    private static final Pattern FIGURE = Pattern.compile("(?:\\^(\\d++))?+:([a-z]++)(?:\\^(\\d++))?+");

    /** A token has the form of a word, but a number in it is out of range. */
    private static final class OutOfRange extends RuntimeException {
        private static final long serialVersionUID = 1;

        OutOfRange(String reason) {
            super(reason, null, false, false);
        }
    }

    private final Mode mode;
    private final Dialect dialect;
    private final GraphDraft clips;

    /** Long programs repeat few tokens. */
    private final Map<String, Lexeme> known = new HashMap<>();

    private final Diagnostics diagnostics;

    Vocabulary(PlaneDraft target) {
        mode = target.spec().mode();
        dialect = target.spec().dialect();
        clips = target.graph();
        diagnostics = target.diagnostics();
    }

    /** Returns the tokens that are always spelled the same. */
    static Set<String> fixedTokens() {
        return FIXED.keySet();
    }

    /** Returns whether a token is a word of that mode. */
    static boolean accepts(String token, Mode mode) {
        try {
            Lexeme word = parse(token);
            return word != null && (word.mode() == null || word.mode() == mode);
        } catch (OutOfRange _) {
            return false;
        }
    }

    /** Returns whether a token means nothing here, and has a form that only infix has. */
    boolean isInfix(String token) {
        if (!Advice.hasInfixForm(token)) {
            return false;
        }
        try {
            int end = token.startsWith("$") ? nameEnd(token, 1) : 0;
            String name = token.substring(Math.min(1, end), end);
            return (Scalars.isReserved(name) && clips.stageNamed(name) < 0 && !token.endsWith("#"))
                    || DialectWords.read(token, parse(token), dialect) == null;
        } catch (OutOfRange _) {
            return false;
        }
    }

    Lexeme read(Span span) {
        Builder.stopIfInterrupted();

        String token = span.text();
        Lexeme word;
        try {
            word = known.computeIfAbsent(token, _ -> DialectWords.read(token, parse(token), dialect));
        } catch (OutOfRange e) {
            return mistake(Code.OUT_OF_RANGE, span, Diagnostic.quote(token) + " " + e.getMessage(), null);
        }
        if (word instanceof Lexeme.Parameter(String name) && clips.stageNamed(name) >= 0) {
            word = ofClip(token, "");
        }
        if (word == null) {
            return mistake(
                    Code.UNKNOWN_TOKEN,
                    span,
                    "unknown token " + Diagnostic.quote(token),
                    clips.stageNamed(token) >= 0 ? NearMiss.didYouMean("$" + token) : Advice.forUnknown(token, mode));
        }
        if (word.mode() != null && word.mode() != mode) {
            String message = Diagnostic.quote(token)
                    + (mode == Mode.PIXEL
                            ? " belongs to frame mode, but this program runs for each pixel"
                            : " belongs to pixel mode, but this program runs once for the frame");
            return mistake(Code.WRONG_MODE, span, message, Advice.forOtherMode(word));
        }
        if (dialect == Dialect.PIXEXPR
                && word instanceof Lexeme.Literal(float value)
                && value >= 8
                && Numerals.isOctal(token)) {
            String message = String.format(
                    Locale.ROOT,
                    "%s is octal, so it is %.0f; `std.Expr` reads it as decimal",
                    Diagnostic.quote(token),
                    value);
            diagnostics.report(Diagnostic.warning(Code.OCTAL, span.position(), message)
                    .withHelp("leave out the leading 0 for a decimal number"));
        }
        return word;
    }

    private Lexeme mistake(Code code, Span span, String message, @Nullable String help) {
        diagnostics.report(Diagnostic.error(code, span.position(), message).withHelp(help));
        return new Lexeme.Mistake();
    }

    private static @Nullable Lexeme parse(String token) {
        Lexeme fixed = FIXED.get(token);
        if (fixed != null || token.equals("#")) {
            return fixed;
        }
        if (token.startsWith("#")) {
            return new Named(Named.Use.LABEL, token.substring(1));
        }
        if (token.endsWith("#")) {
            return new Named(Named.Use.JUMP, token.substring(0, token.length() - 1));
        }
        if (token.startsWith("$")) {
            int end = nameEnd(token, 1);
            if (end == 1) {
                return null;
            }
            return end == token.length()
                    ? new Lexeme.Parameter(token.substring(1))
                    : ofClip(token.substring(0, end), token.substring(end));
        }
        if (token.startsWith("@[]^")) {
            return isCount(token.substring(4)) ? new Lexeme.Write(OptionalInt.of(integer(token.substring(4)))) : null;
        }
        int nameEnd = nameEnd(token, 0);
        return nameEnd == 0 ? literal(token) : named(token.substring(0, nameEnd), token.substring(nameEnd));
    }

    private static @Nullable Lexeme literal(String token) {
        Float value = Numerals.read(token);
        if (value != null && value.isInfinite()) {
            throw new OutOfRange("is too large: numbers end at about 3.4e38");
        }
        return value == null ? null : new Lexeme.Literal(value);
    }

    private static @Nullable Lexeme named(String name, String rest) {
        return switch (rest) {
            case "@" -> new Named(Named.Use.GET, name);
            case "!" -> new Named(Named.Use.SET, name);
            case "{}@" -> new Named(Named.Use.GET_ELEMENT, name);
            case "{}!" -> new Named(Named.Use.SET_ELEMENT, name);
            case "{}^" -> new Named(Named.Use.RESIZE, name);
            case "$", "$f" -> new Lexeme.ChangeProperty(name, SetProperty.Kind.FLOAT);
            case "$i" -> new Lexeme.ChangeProperty(name, SetProperty.Kind.INTEGER);
            case "$af" -> new Lexeme.ChangeProperty(name, SetProperty.Kind.KEEP_OR_FLOAT);
            case "$ai" -> new Lexeme.ChangeProperty(name, SetProperty.Kind.KEEP_OR_INTEGER);
            case "$d" -> new Lexeme.ChangeProperty(name, SetProperty.Kind.DELETE);
            default -> compound(name, rest);
        };
    }

    private static @Nullable Lexeme compound(String name, String rest) {
        if (rest.startsWith("{}^") && isCount(rest.substring(3))) {
            return new Lexeme.Allocate(name, positive(rest.substring(3), "needs at least 1 element"));
        }
        if ((name.equals("width") || name.equals("height")) && rest.startsWith("^") && isCount(rest.substring(1))) {
            return new Lexeme.OutputSize(integer(rest.substring(1)), name.equals("width"));
        }
        if (ClipRef.inputNumber(name) >= 0 || ClipRef.bufferNumber(name) >= 0) {
            return ofClip(name, rest);
        }
        if (!rest.isEmpty()) {
            return null;
        }
        for (Counted.Kind kind : Counted.Kind.values()) {
            String stem = kind.name().toLowerCase(Locale.ROOT);
            if (name.startsWith(stem) && isCount(name.substring(stem.length()))) {
                String count = name.substring(stem.length());
                boolean picksOne = kind == Counted.Kind.ARGMIN || kind == Counted.Kind.ARGMAX;
                return new Counted(kind, picksOne ? positive(count, "needs at least 1 value") : integer(count));
            }
        }
        return Scalars.isReserved(name) ? new Lexeme.BuiltIn(name) : null;
    }

    private static @Nullable Lexeme ofClip(String name, String rest) {
        Matcher read = READ.matcher(rest);
        if (read.matches()) {
            return read(clip(name, read.group(1)), read);
        }
        Matcher property = PROPERTY.matcher(rest);
        if (property.matches()) {
            return new Lexeme.ReadProperty(clip(name, null), property.group(1), property.group(2) != null);
        }
        Matcher figure = FIGURE.matcher(rest);
        if (!figure.matches() || (figure.group(1) != null && figure.group(3) != null)) {
            return null;
        }
        return figure(clip(name, figure.group(1) != null ? figure.group(1) : figure.group(3)), figure.group(2));
    }

    private static Lexeme.ClipName clip(String name, @Nullable String plane) {
        return new Lexeme.ClipName(name, plane == null ? OptionalInt.empty() : OptionalInt.of(integer(plane)));
    }

    private static @Nullable Lexeme figure(Lexeme.ClipName clip, String word) {
        for (Reduction reduction : Reduction.values()) {
            if (Reductions.name(reduction).equals(word)) {
                return new Lexeme.Reduce(clip, reduction);
            }
        }
        boolean isSize = word.equals("width") || word.equals("height");
        return isSize && !clip.isBuffer() ? new Lexeme.ClipSize(clip, word.equals("width")) : null;
    }

    private static @Nullable Lexeme read(Lexeme.ClipName clip, Matcher parts) {
        Lexeme.Suffix suffix = switch (parts.group(6)) {
            case null -> Lexeme.Suffix.NONE;
            case "c" -> Lexeme.Suffix.CLAMP;
            case "m" -> Lexeme.Suffix.MIRROR;
            default -> Lexeme.Suffix.OPTION;
        };
        if ("[]".equals(parts.group(2))) {
            return new Lexeme.AbsoluteRead(clip, suffix);
        }
        return suffix == Lexeme.Suffix.OPTION
                ? null
                : new Lexeme.RelativeRead(
                        clip, integer(parts.group(3)), integer(parts.group(4)), integer(parts.group(5)), suffix);
    }

    /** Returns the end of the name that starts at an offset, or that offset if none does. */
    private static int nameEnd(String token, int start) {
        int at = start;
        while (at < token.length() && (isLetter(token.charAt(at)) || (at > start && isDigit(token.charAt(at))))) {
            at++;
        }
        return at;
    }

    private static boolean isLetter(char c) {
        return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isCount(String text) {
        return !text.isEmpty() && text.chars().allMatch(Vocabulary::isDigit);
    }

    /** Reads a decimal integer; one that the token leaves out is 0. */
    private static int integer(@Nullable String digits) {
        try {
            return digits == null ? 0 : Integer.parseInt(digits);
        } catch (NumberFormatException _) {
            throw new OutOfRange("holds a number that does not fit in 32 bits");
        }
    }

    private static int positive(String digits, String otherwise) {
        int count = integer(digits);
        if (count == 0) {
            throw new OutOfRange(otherwise);
        }
        return count;
    }

    private static Map<String, Lexeme> fixedWords() {
        Map<String, Lexeme> words = new HashMap<>(Map.of(
                "X",
                Lexeme.Plain.COLUMN,
                "Y",
                Lexeme.Plain.ROW,
                "random",
                new Lexeme.Random(),
                "^exit^",
                Lexeme.Plain.EXIT,
                "##",
                Lexeme.Plain.NEXT_PASS,
                "@[]",
                new Lexeme.Write(OptionalInt.empty()),
                "dup",
                new Counted(Counted.Kind.DUP, 0),
                "swap",
                new Counted(Counted.Kind.SWAP, 1),
                "drop",
                new Counted(Counted.Kind.DROP, 1)));
        for (FloatOp operator : FloatOp.values()) {
            operator.postfixTokens().forEach(token -> words.put(token, new Lexeme.Apply(operator)));
        }
        Scalars.names().forEach(name -> words.put(name, new Lexeme.BuiltIn(name)));
        return Map.copyOf(words);
    }
}
