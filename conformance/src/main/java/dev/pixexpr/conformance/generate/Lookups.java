package dev.pixexpr.conformance.generate;

import dev.pixexpr.conformance.generate.Option.Trait;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.IntToDoubleFunction;

/** Chooses what a program reads: samples, and the numbers that are the same for a whole frame. */
final class Lookups {
    private static final List<String> FORMAT_CONSTANTS =
            List.of("range_min", "range_max", "plane_min", "plane_max", "mask_max", "neutral", "range_size");

    /** The last is no binary32 number, so only postfix can spell it. */
    private static final List<Integer> OFFSETS = List.of(
            0, 1, -1, 2, -2, 3, -3, 7, -8, 16, -17, 33, -64, 300, -1000, 1 << 30, Integer.MIN_VALUE, Integer.MAX_VALUE);

    private static final List<String> REDUCTIONS =
            List.of("mean", "sum", "minimum", "maximum", "count", "percentile", "histogram", "cumulative");
    private static final int GUESSED_SAMPLES = 200;
    private static final List<String> SUFFIXES = List.of("", ":c", ":m");

    /**
     * A plane that can be read.
     *
     * @param postfix its name in postfix
     * @param infix its name in infix
     * @param clip its input, or -1 for a buffer
     * @param plane its index in that input
     * @param content a guess at a buffer's samples
     */
    private record Origin(String postfix, String infix, int clip, int plane, IntToDoubleFunction content) {}

    private final Draft draft;
    private final Choices choices;
    private final Setting setting;

    Lookups(Draft draft) {
        this.draft = draft;
        choices = draft.choices;
        setting = draft.setting;
    }

    Term sample() {
        return sample(origin());
    }

    /** Returns a read of one clip at the current position. */
    Term sample(int clip) {
        return sample(input(clip));
    }

    /** Returns a read of one clip at the current position or close to it. */
    Term near(int clip) {
        return choices.chance(60) ? nearby(input(clip)).apply(offset(), offset()) : sample(clip);
    }

    private Term sample(Origin origin) {
        return isAbsolute(origin)
                ? at(origin, 0, draft.column, draft.row)
                : new Term(origin.postfix(), origin.infix(), guess(origin, 0, draft.column, draft.row));
    }

    private boolean isAbsolute(Origin origin) {
        return draft.isFrameMode() || (origin.clip() >= 0 && setting.fit(origin.clip()) == Setting.Fit.ABSOLUTE);
    }

    Term neighbour() {
        int dx = offset();
        int dy = offset();
        return nearby().apply(dx, dy);
    }

    /** Chooses a plane, a frame and a boundary, and returns what reads them at an offset. */
    BiFunction<Integer, Integer, Term> nearby() {
        return nearby(origin());
    }

    private BiFunction<Integer, Integer, Term> nearby(Origin origin) {
        if (isAbsolute(origin)) {
            return (dx, dy) -> at(origin, 0, moved(draft.column, dx), moved(draft.row, dy));
        }
        String suffix = choices.weighted(SUFFIXES, each -> each.isEmpty() ? 3 : 1);
        boolean otherFrame = draft.has(Trait.OTHER_FRAME) && origin.clip() >= 0;
        int dt = otherFrame
                ? choices.oneOf(setting.isInPipeline() ? List.of(1, -1, 2, -3) : List.of(1, -1, 2, -3, 64))
                : 0;
        return (dx, dy) -> {
            String brackets = "[" + dx + "," + dy + (otherFrame ? "," + dt : "") + "]" + suffix;
            return new Term(
                    origin.postfix() + brackets,
                    origin.infix() + brackets,
                    guess(origin, dt, moved(draft.column, dx), moved(draft.row, dy)));
        };
    }

    private static Term moved(Term position, int distance) {
        return Operator.apply("+", position, Term.number(distance));
    }

    /** Returns a read at a position that the program computes. */
    Term at(Term column, Term row) {
        return anywhere().apply(column, row);
    }

    /** Chooses a plane and a boundary, and returns what reads them at a column and a row. */
    BinaryOperator<Term> anywhere() {
        Origin origin = origin();
        int boundary = draft.isFrameMode() ? 0 : choices.below(4);
        return (column, row) -> at(origin, boundary, column, row);
    }

    private Term at(Origin origin, int boundary, Term column, Term row) {
        String postfix = column.postfix() + " " + row.postfix() + " " + origin.postfix() + "[]";
        String infix = "dyn(" + origin.infix() + ", " + column.infix() + ", " + row.infix();
        IntToDoubleFunction guess = guess(origin, 0, column, row);
        if (draft.isFrameMode()) {
            return new Term(postfix, infix + ", " + origin.plane() + ")", guess);
        }
        return new Term(
                postfix + List.of("", ":b", ":m", ":c").get(boundary),
                infix + (boundary == 0 ? "" : ", " + (boundary - 1)) + ")",
                guess);
    }

    Term scalar() {
        int clip = choices.below(setting.inputs().size());
        return switch (choices.below(draft.isFrameMode() ? 13 : 8)) {
            case 0 -> Term.builtIn("N", _ -> 3);
            case 1 -> size("width");
            case 2 -> size("height");
            case 3 -> Term.builtIn("pi", _ -> Math.PI);
            case 4, 5 -> {
                String name = choices.weighted(Setting.PROPERTIES, each -> each.equals("Missing") ? 1 : 3);
                float value = setting.property(clip, name);
                yield new Term(name(clip) + "." + name, infix(clip) + "." + name, _ -> value);
            }
            case 6 -> {
                String name = choices.oneOf(Setting.PROPERTIES);
                float value = setting.property(clip, name);
                yield new Term(
                        name(clip) + "." + name + "?",
                        "is_prop_exist(" + infix(clip) + ", " + name + ")",
                        _ -> Float.isNaN(value) ? 0 : 1);
            }
            case 8, 9 -> outputSize();
            default -> inputSize(clip);
        };
    }

    Term size(String side) {
        return Term.builtIn(side, _ -> size(setting.output(), side));
    }

    /** Returns a parameter or a constant of an input's format. */
    Term setting() {
        if (choices.chance(50)) {
            return parameter();
        }
        String name = choices.oneOf(FORMAT_CONSTANTS);
        int clip = choices.below(setting.inputs().size());
        if (choices.chance(50)) {
            var _ = setting.property(clip, "_ColorRange");
        }
        int bits = setting.inputs().get(clip).format().sample().bits();
        boolean isFloat = setting.inputs().get(clip).format().sample().isFloat();
        return Term.builtIn(
                // These speak of inputs alone.
                name(clip).matches("x|\\$.*") ? name : name + "_" + name(clip),
                _ -> name.equals("range_min") ? 0 : isFloat ? 1 : Math.scalb(0.5, bits));
    }

    private Term parameter() {
        String name = choices.oneOf(List.of("gain", "bias"));
        float value = setting.parameter(name, (float) draft.literals.any().guess(0));
        return new Term("$" + name, "$" + name, _ -> value);
    }

    private Term outputSize() {
        String side = choices.oneOf(List.of("width", "height"));
        int plane = choices.below(setting.output().format().planeCount());
        return new Term(side + "^" + plane, "frame." + side + "[" + plane + "]", _ -> size(setting.output(), side));
    }

    private Term inputSize(int clip) {
        FrameType type = setting.inputs().get(clip);
        String side = choices.oneOf(List.of("width", "height"));
        int plane = choices.below(type.format().planeCount());
        boolean current = choices.chance(50) && plane == 0;
        String postfix = name(clip) + ":" + side + (current ? "" : "^" + plane);
        if (choices.chance(50) && draft.isFrameMode() && name(clip).equals(Setting.letter(clip))) {
            draft.require("@requires std");
            return new Term(postfix, "get_" + side + "(" + clip + ", " + plane + ")", _ -> size(type, side));
        }
        return new Term(
                postfix, side + "(" + (current ? infix(clip) : planeOf(clip, plane)) + ")", _ -> size(type, side));
    }

    /** Returns a figure of a whole plane. */
    Term reduction() {
        Origin origin = origin();
        Term samples = sample(origin);
        SampleType type = origin.clip() < 0
                ? SampleType.FLOAT
                : setting.inputs().get(origin.clip()).format().sample();
        String word = choices.weighted(
                type.isFloat() || type.bits() > 16
                        ? REDUCTIONS.subList(0, REDUCTIONS.indexOf("histogram"))
                        : REDUCTIONS,
                each -> each.equals("mean") ? 3 : 1);
        String postfix = origin.postfix() + ":" + word;
        String infix = word + "(" + (draft.isFrameMode() ? planeOf(origin.clip(), origin.plane()) : origin.infix());
        IntToDoubleFunction guess = probe -> switch (word) {
            case "sum" -> GUESSED_SAMPLES * samples.quantile(0.5);
            case "count" -> GUESSED_SAMPLES;
            case "histogram", "cumulative" -> 1 + probe;
            default -> samples.quantile(word.equals("minimum") ? 0 : word.equals("maximum") ? 1 : 0.5);
        };
        Term argument = switch (word) {
            case "percentile" -> percentage();
            case "histogram", "cumulative" ->
                choices.chance(30) ? draft.combine(samples, draft.literals.any()) : samples;
            default -> null;
        };
        return argument == null
                ? new Term(postfix, infix + ")", guess)
                : new Term(argument.postfix() + " " + postfix, infix + ", " + argument.infix() + ")", guess);
    }

    private Term percentage() {
        Term number = Term.number(choices.oneOf(Literals.PERCENTAGES));
        return switch (choices.usually(0, 3, 4)) {
            case 2 -> Operator.apply("-", number, parameter());
            case 3 -> Operator.apply("+", number, Term.builtIn("N", _ -> 3));
            default -> number;
        };
    }

    private static int size(FrameType type, String side) {
        return side.equals("width") ? type.width() : type.height();
    }

    private int offset() {
        // One far read of a stage keeps it from being a window.
        int near = setting.isInPipeline() ? 3 : 1;
        return choices.weighted(
                OFFSETS,
                each -> each == Integer.MAX_VALUE && draft.isInfixOnly()
                        ? 0
                        : each < -3 || each > 3 ? 1 : near * (each == 0 ? 40 : Math.abs(each) == 1 ? 25 : 5));
    }

    private Origin origin() {
        if (!draft.buffers.isEmpty() && choices.chance(65)) {
            int pass = draft.buffers.size() - 1 - choices.below(draft.buffers.size());
            return new Origin("buf" + pass, "$buf" + pass, -1, 0, draft.buffers.get(pass)::guess);
        }
        return input(choices.below(setting.inputs().size()));
    }

    private Origin input(int clip) {
        String name = choices.chance(5) && name(clip).equals(Setting.letter(clip)) ? "src" + clip : name(clip);
        String whole = name.startsWith("$") ? name : "$" + name;
        int planes = setting.inputs().get(clip).format().planeCount();
        boolean named = (draft.has(Trait.OTHER_PLANE) && planes > 1) || setting.fit(clip) == Setting.Fit.BY_PLANE;
        if (!draft.isFrameMode() && !named) {
            return new Origin(name, whole, clip, 0, _ -> 0);
        }
        int plane = choices.below(planes);
        String infix = draft.isFrameMode() ? whole : planeOf(clip, plane);
        return new Origin(name + "^" + plane, infix, clip, plane, _ -> 0);
    }

    private IntToDoubleFunction guess(Origin origin, int frameOffset, Term column, Term row) {
        return origin.clip() < 0
                ? origin.content()
                : setting.read(origin.clip(), frameOffset).guess(origin.plane(), frameOffset, column, row);
    }

    private String name(int clip) {
        return setting.name(clip);
    }

    private String infix(int clip) {
        return name(clip).startsWith("$") ? name(clip) : "$" + name(clip);
    }

    private String planeOf(int clip, int plane) {
        return "plane(" + infix(clip) + ", " + plane + ")";
    }
}
