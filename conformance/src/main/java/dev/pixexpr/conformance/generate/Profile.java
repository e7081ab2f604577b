package dev.pixexpr.conformance.generate;

import dev.pixexpr.conformance.generate.Option.Action;
import dev.pixexpr.conformance.generate.Option.Depth;
import dev.pixexpr.conformance.generate.Option.Family;
import dev.pixexpr.conformance.generate.Option.Form;
import dev.pixexpr.conformance.generate.Option.Literal;
import dev.pixexpr.conformance.generate.Option.Pattern;
import dev.pixexpr.conformance.generate.Option.Trait;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What random programs are aimed at. A profile only sets odds; the choices alone decide the program. */
public enum Profile {
    /** Every operator and kind of read. */
    GENERAL(Map.of(Trait.BARE_OPERATORS, 15)),

    /** Nested, divergent and irreducible control flow, arrays, pixel writes and run-time errors. */
    CONTROL(Map.of(Trait.STATEMENTS, 100)),

    /** Frame mode. */
    FRAME(Map.of(
            Trait.STATEMENTS,
            100,
            Trait.FRAME_MODE,
            100,
            Trait.ARRAY_FIRST,
            40,
            Trait.COLOUR,
            40,
            Trait.OTHER_SIZE,
            40)),

    /** Parameters, constants of the format, other planes, frames and sizes, reductions, noise and dialects. */
    EXTENSIONS(
            Map.of(
                    Trait.COLOUR,
                    60,
                    Trait.OTHER_PLANE,
                    50,
                    Trait.OTHER_FRAME,
                    30,
                    Trait.OTHER_SIZE,
                    30,
                    Trait.DIALECT,
                    25),
            Map.of(
                    Form.SAMPLE,
                    4,
                    Form.NEIGHBOUR,
                    5,
                    Form.SETTING,
                    5,
                    Form.BINARY,
                    8,
                    Form.TERNARY,
                    3,
                    Form.GATHER,
                    2,
                    Form.REDUCTION,
                    3,
                    Form.RANDOM,
                    2,
                    Form.SCALAR,
                    2)),

    /** NaN, infinities, both zeros and subnormals, in pictures and in constants. */
    SPECIAL_VALUES(
            Map.of(Trait.RECKLESS, 60, Trait.BARE_OPERATORS, 45, Depth.FLOAT, 6, Depth.HALF, 1),
            Map.of(Pattern.EXTREMES, 3, Pattern.SPECKLED, 3, Pattern.BITS, 2),
            Map.of(Literal.INTEGER, 1, Literal.EDGE, 2),
            Map.of(
                    Form.SAMPLE,
                    10,
                    Form.NEIGHBOUR,
                    8,
                    Form.CONSTANT,
                    1,
                    Form.VARIABLE,
                    12,
                    Form.ELEMENT,
                    6,
                    Form.SCALAR,
                    1),
            Map.of(Form.UNARY, 12, Form.BINARY, 14, Form.WITH_CONSTANT, 8, Form.TERNARY, 3, Form.SELECT, 3),
            Map.of(Form.RANK, 5, Form.SHUFFLE, 2, Form.GATHER, 2, Form.RUN, 2, Form.QUOTIENT, 1, Form.POWER, 2),
            Map.of(
                    Form.POSITION,
                    2,
                    Form.SETTING,
                    2,
                    Form.AFFINE,
                    1,
                    Form.BRANCH,
                    2,
                    Form.ITERATION,
                    1,
                    Form.STENCIL,
                    1,
                    Form.REDUCTION,
                    3)),

    /** Sums, orders and rounded quotients of 8 to 16-bit samples, which run in narrow integer lanes. */
    SMALL_INTEGERS(
            Map.of(Depth.BYTE, 6, Depth.PART_OF_SHORT, 2, Depth.SHORT, 1),
            Map.of(Form.SAMPLE, 4, Form.NEIGHBOUR, 6, Form.POSITION, 1, Form.UNARY, 1, Form.BINARY, 5),
            Map.of(Form.WITH_CONSTANT, 3, Form.TERNARY, 1, Form.SELECT, 2, Form.SHUFFLE, 1),
            Map.of(Form.STENCIL, 2, Form.RECTANGLE, 2, Form.RANK, 13, Form.QUOTIENT, 22, Form.BALANCE, 4),
            Map.of(Family.SUM, 12, Family.PRODUCT, 4, Family.DIVISION, 1, Family.ORDER, 8, Family.ROUNDING, 1),
            Map.of(Family.TEST, 1, Family.BITS, 1, Literal.INTEGER, 6, Literal.EIGHTHS, 1),
            Map.of(Pattern.NOISE, 4, Pattern.COARSE, 1, Pattern.EXTREMES, 2, Pattern.SPECKLED, 4, Pattern.BITS, 1)),

    /** Costly functions of one small integer, which become tables. */
    TABLES(
            Map.of(Depth.BYTE, 6, Depth.PART_OF_SHORT, 2, Depth.SHORT, 1, Trait.MORE_INPUTS, 10),
            Map.of(Form.SAMPLE, 12, Form.POSITION, 2, Form.SCALAR, 1, Form.SETTING, 1),
            Map.of(Form.UNARY, 10, Form.WITH_CONSTANT, 8, Form.BINARY, 4, Form.SELECT, 1, Form.POWER, 2),
            Map.of(Family.SUM, 3, Family.PRODUCT, 4, Family.DIVISION, 4, Family.MATHS, 4, Family.ROUNDING, 1),
            Map.of(Family.ORDER, 1, Family.OTHER, 1, Pattern.NOISE, 4, Pattern.SPECKLED, 4, Pattern.BITS, 2)),

    /** Reads at affine coordinates, and code that depends only on the frame, the row or the column. */
    COORDINATES(
            Map.of(Form.POSITION, 8, Form.SCALAR, 2, Form.NEIGHBOUR, 2, Form.AFFINE, 10, Form.GATHER, 3, Form.RUN, 3),
            Map.of(Form.UNARY, 2, Form.BINARY, 8, Form.WITH_CONSTANT, 4, Form.SELECT, 1, Form.QUOTIENT, 2)),

    /** Loops with a constant number of rounds, which get integer counters or are unrolled. */
    LOOPS(
            Map.of(Trait.STATEMENTS, 100, Trait.ARRAY_FIRST, 0, Depth.BYTE, 3, Depth.SHORT, 1, Depth.FLOAT, 3),
            Map.of(Action.COUNTED_LOOP, 8, Action.ASSIGN, 4, Action.IF, 2, Action.ESCAPE, 1),
            Map.of(Form.SAMPLE, 3, Form.NEIGHBOUR, 2, Form.VARIABLE, 8, Form.POSITION, 2, Form.AFFINE, 8),
            Map.of(Form.UNARY, 2, Form.BINARY, 8, Form.WITH_CONSTANT, 4, Form.ITERATION, 1)),

    /** Arrays with constant indices, whose elements become plain values. */
    ARRAYS(
            Map.of(Trait.STATEMENTS, 100, Trait.ARRAY_FIRST, 100, Trait.VARYING_INDEX, 4),
            Map.of(Action.SET_ELEMENT, 10, Action.ASSIGN, 3, Action.IF, 3, Action.COUNTED_LOOP, 2, Action.WHILE, 1)),

    /** Graphs of short steps: diamonds, stencils on stencils, mixed formats, unused steps and several outputs. */
    PIPELINE(
            Map.of(
                    Trait.PIPELINE,
                    100,
                    Trait.COLOUR,
                    15,
                    Trait.MORE_INPUTS,
                    30,
                    Trait.OTHER_FRAME,
                    5,
                    Trait.PASSES,
                    2,
                    Trait.RECKLESS,
                    3),
            Map.of(Depth.FLOAT, 5, Depth.BYTE, 5, Depth.SHORT, 3, Depth.PART_OF_SHORT, 2, Depth.HALF, 2, Depth.WIDE, 1),
            Map.of(
                    Form.SAMPLE,
                    18,
                    Form.NEIGHBOUR,
                    32,
                    Form.POSITION,
                    3,
                    Form.SCALAR,
                    2,
                    Form.SETTING,
                    2,
                    Form.REDUCTION,
                    4,
                    Form.RANDOM,
                    1),
            Map.of(
                    Form.UNARY,
                    6,
                    Form.BINARY,
                    16,
                    Form.WITH_CONSTANT,
                    10,
                    Form.TERNARY,
                    2,
                    Form.SELECT,
                    2,
                    Form.BALANCE,
                    2),
            Map.of(
                    Form.STENCIL,
                    7,
                    Form.RECTANGLE,
                    2,
                    Form.RANK,
                    1,
                    Form.QUOTIENT,
                    2,
                    Form.GATHER,
                    1,
                    Form.AFFINE,
                    1,
                    Form.ITERATION,
                    1));

    @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
    private final Map<Option, Integer> weights;

    /** Of a kind of option that the groups name, the options that they leave out weigh nothing. */
    @SafeVarargs
    Profile(Map<? extends Option, Integer>... groups) {
        Map<Option, Integer> all = new HashMap<>();
        for (Map<? extends Option, Integer> group : groups) {
            all.putAll(group);
            for (Option named : group.keySet()) {
                for (Option sibling : named.getClass().getEnumConstants()) {
                    all.putIfAbsent(sibling, sibling instanceof Trait ? sibling.usual() : 0);
                }
            }
        }
        weights = Map.copyOf(all);
    }

    int weight(Option option) {
        return weights.getOrDefault(option, option.usual());
    }

    /** Returns the name on the command line, such as {@code small-integers}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
