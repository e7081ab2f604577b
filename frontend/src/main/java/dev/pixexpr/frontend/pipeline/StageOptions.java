package dev.pixexpr.frontend.pipeline;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Size;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.NearMiss;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.SampleType;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What follows the colon of a stage's first line. What it does not state is as the caller or the stage's base has it. */
public final class StageOptions {
    private static final Pattern WORD = Pattern.compile("[^\\s,]++");
    private static final Pattern DEPTH = Pattern.compile("(\\d{1,2})-bit");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})x(\\d{1,9})");
    private static final Pattern SCALE = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})");
    private static final List<String> WORDS =
            List.of("float", "half", "clamp", "mirror", "pixel", "frame", "output", "from", "plane");

    /** What an option decides. Each can be said once. */
    private enum Subject {
        FORMAT,
        SIZE,
        BOUNDARY,
        MODE,
        OUTPUT,
        BASE,
        PLANE
    }

    private final Map<Subject, Span> stated = new EnumMap<>(Subject.class);
    private UnaryOperator<Format> format = UnaryOperator.identity();
    private UnaryOperator<Size> size = UnaryOperator.identity();
    private @Nullable Boundary boundary;
    private @Nullable Mode mode;
    private @Nullable Span base;
    private int plane;

    StageOptions() {}

    static StageOptions read(Span text, Diagnostics diagnostics) {
        StageOptions options = new StageOptions();
        Iterator<Span> words = WORD.matcher(text.text())
                .results()
                .map(word -> text.source().span(text.start() + word.start(), text.start() + word.end()))
                .iterator();
        while (words.hasNext()) {
            Span word = words.next();
            try {
                Span earlier = options.stated.put(options.take(word.text().toLowerCase(Locale.ROOT), words), word);
                if (earlier != null) {
                    diagnostics.report(Diagnostic.error(
                            Code.STAGE,
                            word.position(),
                            Diagnostic.quote(word.text()) + " cannot follow " + Diagnostic.quote(earlier.text())
                                    + ": both decide one thing"));
                }
            } catch (IllegalArgumentException e) {
                diagnostics.report(Diagnostic.error(
                                Code.STAGE,
                                word.position(),
                                Diagnostic.quote(word.text()) + " is not an option of a stage")
                        .withHelp(e.getMessage()));
            }
        }
        return options;
    }

    /** Returns the stage's format, given that of its base. */
    public Format format(Format ofBase) {
        return format.apply(ofBase);
    }

    /** Returns the stage's size, given that of its base. */
    public Size size(Size ofBase) {
        return size.apply(ofBase);
    }

    /** Returns whether the stage says what size it has. */
    public boolean statesSize() {
        return stated.containsKey(Subject.SIZE);
    }

    /** Returns the caller's description with the mode and the boundary of the stage. */
    public FilterSpec applyTo(FilterSpec spec) {
        FilterSpec moded = mode == null ? spec : spec.withMode(mode);
        return boundary == null ? moded : moded.withBoundary(boundary);
    }

    /** Returns the name of the clip that the stage starts from, if that is not the first input. */
    public @Nullable Span base() {
        return base;
    }

    /** Returns whether the stage is marked as an output. */
    public boolean isOutput() {
        return stated.containsKey(Subject.OUTPUT);
    }

    /** Returns the plane whose program follows; 0 unless the line continues a stage. */
    int plane() {
        return plane;
    }

    int count() {
        return stated.size();
    }

    /** Throws an exception whose message is help, if the word is no option. */
    private Subject take(String word, Iterator<Span> rest) {
        return switch (word) {
            case "float" -> depth(SampleType.FLOAT);
            case "half" -> depth(SampleType.HALF);
            case "clamp", "mirror" -> {
                boundary = word.equals("clamp") ? Boundary.CLAMP : Boundary.MIRROR;
                yield Subject.BOUNDARY;
            }
            case "pixel", "frame" -> {
                mode = word.equals("pixel") ? Mode.PIXEL : Mode.FRAME;
                yield Subject.MODE;
            }
            case "output" -> Subject.OUTPUT;
            case "from" -> {
                if (!rest.hasNext()) {
                    throw new IllegalArgumentException("the name of an input or a stage follows it");
                }
                base = rest.next();
                yield Subject.BASE;
            }
            case "plane" -> {
                String number = rest.hasNext() ? rest.next().text() : "";
                if (!number.equals("1") && !number.equals("2")) {
                    throw new IllegalArgumentException(
                            "`plane 1` or `plane 2` starts a further program of the stage above");
                }
                plane = Integer.parseInt(number);
                yield Subject.PLANE;
            }
            default -> takeNumbers(word);
        };
    }

    private Subject takeNumbers(String word) {
        Matcher depth = DEPTH.matcher(word);
        if (depth.matches()) {
            return depth(SampleType.integer(Integer.parseInt(depth.group(1))));
        }
        Matcher sides = SIZE.matcher(word);
        if (sides.matches()) {
            size = _ -> new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
            return Subject.SIZE;
        }
        Matcher scale = SCALE.matcher(word);
        if (scale.matches()) {
            int times = Integer.parseInt(scale.group(1));
            int over = Integer.parseInt(scale.group(2));
            size = old -> new Size(Math.ceilDiv(old.width() * times, over), Math.ceilDiv(old.height() * times, over));
            return Subject.SIZE;
        }
        try {
            Format named = Format.of(word.toUpperCase(Locale.ROOT));
            format = _ -> named;
            return Subject.FORMAT;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    Objects.requireNonNullElse(
                            NearMiss.didYouMean(word, WORDS),
                            "there are formats (`GRAY8`, `float`, `half`, `16-bit`), sizes (`640x360`, `1/2`), `clamp`, `mirror`, `pixel`, `frame`, `output`, `from NAME` and `plane N`"),
                    e);
        }
    }

    private Subject depth(SampleType sample) {
        format = old -> old.withSample(sample);
        return Subject.FORMAT;
    }
}
