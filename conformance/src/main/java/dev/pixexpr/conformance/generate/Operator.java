package dev.pixexpr.conformance.generate;

import static dev.pixexpr.conformance.generate.Option.Family.BITS;
import static dev.pixexpr.conformance.generate.Option.Family.DIVISION;
import static dev.pixexpr.conformance.generate.Option.Family.MATHS;
import static dev.pixexpr.conformance.generate.Option.Family.ORDER;
import static dev.pixexpr.conformance.generate.Option.Family.OTHER;
import static dev.pixexpr.conformance.generate.Option.Family.PRODUCT;
import static dev.pixexpr.conformance.generate.Option.Family.ROUNDING;
import static dev.pixexpr.conformance.generate.Option.Family.SUM;
import static dev.pixexpr.conformance.generate.Option.Family.TEST;

import dev.pixexpr.conformance.generate.Option.Family;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * An operator of the language.
 *
 * @param token its postfix spelling
 * @param template its infix spelling, with {@code %s} for each operand
 * @param arity how many operands it takes
 * @param family what profiles weigh it by
 * @param guess roughly what it computes
 */
record Operator(String token, String template, int arity, Family family, ToDoubleFunction<double[]> guess) {
    private static final List<Operator> ALL = List.of(
            unary("neg", "(-%s)", ORDER, a -> -a),
            function("abs", ORDER, Math::abs),
            function("sqrt", OTHER, a -> a > 0 ? Math.sqrt(a) : 0),
            function("sgn", TEST, Math::signum),
            function("floor", ROUNDING, Math::floor),
            function("ceil", ROUNDING, Math::ceil),
            function("trunc", ROUNDING, a -> a - a % 1),
            function("round", ROUNDING, Math::rint),
            unary("not", "(!(%s > 0))", TEST, a -> truth(!(a > 0))),
            unary("bitnot", "(~%s)", BITS, a -> ~whole(a)),
            function("exp", MATHS, Math::exp),
            function("exp2", MATHS, a -> Math.pow(2, a)),
            function("log", MATHS, Math::log),
            function("log2", MATHS, a -> Math.log(a) / Math.log(2)),
            function("log10", MATHS, Math::log10),
            function("sin", MATHS, Math::sin),
            function("cos", MATHS, Math::cos),
            function("tan", MATHS, Math::tan),
            function("asin", MATHS, Math::asin),
            function("acos", MATHS, Math::acos),
            function("atan", MATHS, Math::atan),
            function("sinh", MATHS, Math::sinh),
            function("cosh", MATHS, Math::cosh),
            function("tanh", MATHS, Math::tanh),
            sign("+", SUM, Double::sum),
            sign("-", SUM, (a, b) -> a - b),
            sign("*", PRODUCT, (a, b) -> a * b),
            sign("/", DIVISION, (a, b) -> a / b),
            sign("%", DIVISION, (a, b) -> a % b),
            binary("min", "min(%s, %s)", ORDER, Math::min),
            binary("max", "max(%s, %s)", ORDER, Math::max),
            sign(">", TEST, (a, b) -> truth(a > b)),
            sign("<", TEST, (a, b) -> truth(a < b)),
            sign(">=", TEST, (a, b) -> truth(a >= b)),
            sign("<=", TEST, (a, b) -> truth(a <= b)),
            binary("=", "(%s == %s)", TEST, (a, b) -> truth(a == b)),
            binary("= not", "(%s != %s)", TEST, (a, b) -> truth(a != b)),
            binary("and", "(%s > 0 && %s > 0)", TEST, (a, b) -> truth(a > 0 && b > 0)),
            binary("or", "(%s > 0 || %s > 0)", TEST, (a, b) -> truth(a > 0 || b > 0)),
            binary("xor", "((%s > 0) != (%s > 0))", TEST, (a, b) -> truth((a > 0) != (b > 0))),
            binary("bitand", "(%s & %s)", BITS, (a, b) -> whole(a) & whole(b)),
            binary("bitor", "(%s | %s)", BITS, (a, b) -> whole(a) | whole(b)),
            binary("bitxor", "(%s ^ %s)", BITS, (a, b) -> whole(a) ^ whole(b)),
            function("isnan", TEST, a -> truth(Double.isNaN(a))),
            binary("copysign", "copysign(%s, %s)", OTHER, Math::copySign),
            binary("pow", "pow(%s, %s)", MATHS, Math::pow),
            sign("**", MATHS, Math::pow),
            binary("atan2", "atan2(%s, %s)", MATHS, Math::atan2),
            new Operator("?", "(%s > 0 ? %s : %s)", 3, TEST, v -> v[0] > 0 ? v[1] : v[2]),
            new Operator("clip", "clamp(%s, %s, %s)", 3, ORDER, v -> Math.min(Math.max(v[0], v[1]), v[2])),
            new Operator("clamp", "clamp(%s, %s, %s)", 3, ORDER, v -> Math.min(Math.max(v[0], v[1]), v[2])),
            new Operator("fma", "fma(%s, %s, %s)", 3, PRODUCT, v -> v[0] * v[1] + v[2]),
            new Operator("lerp", "lerp(%s, %s, %s)", 3, OTHER, v -> v[0] * (1 - v[2]) + v[1] * v[2]));

    private static final Map<String, Operator> BY_TOKEN =
            ALL.stream().collect(Collectors.toMap(Operator::token, operator -> operator));
    private static final Map<Integer, List<Operator>> BY_ARITY =
            ALL.stream().collect(Collectors.groupingBy(Operator::arity));

    static List<Operator> all() {
        return ALL;
    }

    static List<Operator> taking(int arity) {
        return BY_ARITY.getOrDefault(arity, List.of());
    }

    /** Applies the operator that has this postfix spelling. */
    static Term apply(String token, Term... operands) {
        Operator operator = BY_TOKEN.get(token);
        if (operator == null) {
            throw new IllegalArgumentException("there is no operator " + token);
        }
        return operator.apply(operands);
    }

    Term apply(Term... operands) {
        String postfix = Arrays.stream(operands).map(Term::postfix).collect(Collectors.joining(" ", "", " " + token));
        String infix =
                template.formatted(Arrays.stream(operands).map(Term::infix).toArray());
        return new Term(postfix, infix, probe -> {
            double[] values = new double[operands.length];
            Arrays.setAll(values, index -> operands[index].guess(probe));
            return guess.applyAsDouble(values);
        });
    }

    private static Operator unary(String token, String template, Family family, DoubleUnaryOperator guess) {
        return new Operator(token, template, 1, family, v -> guess.applyAsDouble(v[0]));
    }

    private static Operator function(String name, Family family, DoubleUnaryOperator guess) {
        return unary(name, name + "(%s)", family, guess);
    }

    private static Operator binary(String token, String template, Family family, DoubleBinaryOperator guess) {
        return new Operator(token, template, 2, family, v -> guess.applyAsDouble(v[0], v[1]));
    }

    private static Operator sign(String sign, Family family, DoubleBinaryOperator guess) {
        return binary(sign, "(%s " + sign.replace("%", "%%") + " %s)", family, guess);
    }

    private static double truth(boolean value) {
        return value ? 1 : 0;
    }

    private static int whole(double value) {
        return (int) Math.rint(value);
    }
}
