package dev.pixexpr.conformance.direct;

import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Derived;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** The tokens that only compute: numbers and operators. */
final class Operations {
    private interface Formula {
        float of(float[] v);
    }

    private Operations() {}

    static Optional<Consumer<Machine>> of(String token) {
        return Optional.ofNullable(
                switch (token) {
                    case "pi" -> taking(0, _ -> (float) Math.PI);
                    case "+" -> taking(2, v -> v[0] + v[1]);
                    case "-" -> taking(2, v -> v[0] - v[1]);
                    case "*" -> taking(2, v -> v[0] * v[1]);
                    case "/" -> taking(2, v -> v[0] / v[1]);
                    case "%" -> taking(2, v -> v[0] % v[1]);
                    case "fma" -> taking(3, v -> Math.fma(v[0], v[1], v[2]));
                    case "lerp" -> taking(3, v -> v[0] * (1 - v[2]) + v[1] * v[2]);
                    case "neg" -> taking(1, v -> -v[0]);
                    case "abs" -> taking(1, v -> Math.abs(v[0]));
                    case "sqrt" -> taking(1, v -> v[0] > 0 ? (float) Math.sqrt(v[0]) : 0);
                    case "sgn" -> taking(1, v -> truth(v[0] > 0) - truth(v[0] < 0));
                    case "copysign" -> taking(2, v -> Math.copySign(v[0], Float.isNaN(v[1]) ? 1 : v[1]));
                    case "floor" -> taking(1, v -> (float) Math.floor(v[0]));
                    case "ceil" -> taking(1, v -> (float) Math.ceil(v[0]));
                    case "trunc" -> taking(1, v -> Math.copySign((float) Math.floor(Math.abs(v[0])), v[0]));
                    case "round" -> taking(1, v -> Math.copySign((float) Math.floor(Math.abs(v[0]) + 0.5), v[0]));
                    case "max" -> taking(2, v -> max(v[0], v[1]));
                    case "min" -> taking(2, v -> min(v[0], v[1]));
                    case "clip", "clamp" -> taking(3, v -> min(max(v[0], v[1]), v[2]));
                    case ">" -> taking(2, v -> truth(v[0] > v[1]));
                    case "<" -> taking(2, v -> truth(v[0] < v[1]));
                    case ">=" -> taking(2, v -> truth(v[0] >= v[1]));
                    case "<=" -> taking(2, v -> truth(v[0] <= v[1]));
                    case "=" -> taking(2, v -> truth(v[0] == v[1]));
                    case "and" -> taking(2, v -> truth(v[0] > 0 && v[1] > 0));
                    case "or" -> taking(2, v -> truth(v[0] > 0 || v[1] > 0));
                    case "xor" -> taking(2, v -> truth((v[0] > 0) != (v[1] > 0)));
                    case "not" -> taking(1, v -> 1 - truth(v[0] > 0));
                    case "bitand" -> taking(2, v -> (float) (nearest(v[0]) & nearest(v[1])));
                    case "bitor" -> taking(2, v -> (float) (nearest(v[0]) | nearest(v[1])));
                    case "bitxor" -> taking(2, v -> (float) (nearest(v[0]) ^ nearest(v[1])));
                    case "bitnot" -> taking(1, v -> (float) ~nearest(v[0]));
                    case "pow", "**" -> library(Derived.POW);
                    case "exp",
                            "exp2",
                            "log",
                            "log2",
                            "log10",
                            "sin",
                            "cos",
                            "tan",
                            "asin",
                            "acos",
                            "atan",
                            "atan2",
                            "sinh",
                            "cosh",
                            "tanh" -> library(Derived.valueOf(token.toUpperCase(Locale.ROOT)));
                    default -> token.matches("[-+]?\\.?\\d.*") ? constant(number(token)) : null;
                });
    }

    static int nearest(float value) {
        return (int) Math.rint(value);
    }

    private static float number(String token) {
        if (token.matches("0[0-7]+")) {
            return (float) Long.parseLong(token, 8);
        }
        return Float.parseFloat(token.matches("(?i).*x[^p]*") ? token + "p0" : token);
    }

    private static Consumer<Machine> constant(float value) {
        return machine -> machine.push(value);
    }

    private static Consumer<Machine> library(Derived op) {
        return taking(
                op.operandTypes().size(),
                v -> Float.intBitsToFloat(
                        Arithmetic.apply(op, Float.floatToIntBits(v[0]), Float.floatToIntBits(v[v.length - 1]))));
    }

    private static Consumer<Machine> taking(int count, Formula formula) {
        return machine -> machine.push(formula.of(machine.pop(count)));
    }

    private static float min(float a, float b) {
        return a < b ? a : b;
    }

    private static float max(float a, float b) {
        return a > b ? a : b;
    }

    private static float truth(boolean value) {
        return value ? 1 : 0;
    }
}
