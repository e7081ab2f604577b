package dev.pixexpr.conformance.generate;

import static dev.pixexpr.conformance.generate.Operator.apply;

import dev.pixexpr.conformance.generate.Option.Form;
import dev.pixexpr.conformance.generate.Option.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Chooses expressions. A depth only says how large a fresh one gets. */
final class Expressions {
    private static final List<Form> FORMS = List.of(Form.values());
    private static final String PART = "expression";
    private static final int TURNS = 11;

    private final Draft draft;
    private final Choices choices;
    private final Literals literals;
    private final Lookups reads;

    Expressions(Draft draft) {
        this.draft = draft;
        choices = draft.choices;
        literals = draft.literals;
        reads = new Lookups(draft);
    }

    Term any(int depth) {
        return choices.part(PART, () -> of(choices.weighted(FORMS, form -> weight(form, depth)), depth - 1));
    }

    /** Returns a test, which if it is fresh tends to hold for some pixels and not for others. */
    Term condition(int depth) {
        Term value = any(depth);
        if (!choices.chance(90)) {
            return value;
        }
        Term other = choices.chance(20) ? any(0) : literals.near(value.quantile(choices.usually(2, 6, 9) / 8.0));
        Term test = apply(
                choices.weighted(List.of(">", "<", ">=", "<=", "="), sign -> sign.equals("=") ? 1 : 4), value, other);
        return choices.chance(12) ? apply(choices.oneOf(List.of("and", "or", "xor")), test, condition(0)) : test;
    }

    /** Returns a value that differs between pixels and lies from 0 up to a bound, unless it is NaN. */
    Term below(int bound) {
        Term value = any(1);
        double spread = value.quantile(0.9) - value.quantile(0.1);
        if (choices.chance(spread < bound ? 90 : 0)) {
            value = apply("*", value, literals.scale(spread, 2.0 * bound));
        }
        return apply("%", apply("abs", value), Term.number(bound));
    }

    /** Returns an index for an array, at the given odds one that may lie outside it. */
    Term index(Draft.Array array, int percentStray) {
        if (choices.chance(percentStray)) {
            return draft.has(Trait.VARYING_INDEX) ? any(1) : Term.number(choices.below(array.length() + 2) - 1);
        }
        if (!draft.counters.isEmpty() && choices.chance(50)) {
            return apply("%", apply("abs", choices.oneOf(draft.counters)), Term.number(array.length()));
        }
        return draft.has(Trait.VARYING_INDEX) ? below(array.length()) : Term.number(choices.below(array.length()));
    }

    Term element(Draft.Array array) {
        // A read just outside an array is the likeliest to go wrong.
        Term index = choices.chance(20) ? Term.number(choices.chance(60) ? -1 : array.length()) : index(array, 12);
        return new Term(
                index.postfix() + " " + array.name() + "{}@",
                array.name() + "[" + index.infix() + "]",
                array.content()::guess);
    }

    /** Returns a coordinate that is linear in the position and in the counters of the open loops. */
    Term affine(boolean isColumn) {
        return choices.part("coordinate", () -> {
            boolean alongRow = choices.chance(10) != isColumn;
            Term value = alongRow ? draft.column : draft.row;
            if (choices.chance(25)) {
                value = apply("*", value, Term.number(choices.oneOf(List.of("2", "0.5", "-1", "3", "0.25", "1.5"))));
            }
            if (choices.chance(25)) {
                value = apply("-", reads.size(alongRow ? "width" : "height"), value);
            }
            if (choices.chance(70) && !draft.counters.isEmpty()) {
                value = apply(choices.chance(25) ? "-" : "+", value, choices.oneOf(draft.counters));
            }
            if (choices.chance(45)) {
                String shift = choices.oneOf(List.of("1", "-1", "2", "-3", "0.5", "-0.5", "9", "-20", "0.25"));
                value = apply("+", value, choices.chance(12) ? reads.scalar() : Term.number(shift));
            }
            if (choices.chance(8)) {
                Term last = apply("-", reads.size("width"), Term.number(choices.below(3)));
                value = apply("clamp", value, Term.number(choices.below(3) - 1), last);
            }
            return choices.chance(10) ? apply(rounding(), value) : value;
        });
    }

    private int weight(Form form, int depth) {
        boolean possible = switch (form) {
            case VARIABLE -> !draft.variables.isEmpty() || !draft.counters.isEmpty();
            case ELEMENT -> !draft.arrays.isEmpty();
            default -> true;
        };
        if (!possible || (form.isLeaf() ? depth > 2 : depth <= 0)) {
            return 0;
        }
        return draft.weight(form) * (form.isLeaf() ? 1 : 2 * depth);
    }

    private Term of(Form form, int depth) {
        return switch (form) {
            case SAMPLE -> reads.sample();
            case CONSTANT -> literals.any();
            case VARIABLE -> variable();
            case NEIGHBOUR -> reads.neighbour();
            case POSITION -> choices.chance(35) ? draft.row : draft.column;
            case SCALAR -> reads.scalar();
            case SETTING -> reads.setting();
            case REDUCTION -> choices.chance(50) ? lastBits(reads.reduction()) : reads.reduction();
            case RANDOM -> random(choices.chance(30) ? reads.sample() : literals.any());
            case UNARY -> draft.combine(any(depth));
            case BINARY -> draft.combine(any(depth), any(depth));
            case WITH_CONSTANT -> withConstant(any(depth));
            case TERNARY -> draft.combine(any(depth), any(depth - 1), any(depth - 1));
            case SELECT -> apply("?", condition(depth - 1), any(depth), any(depth - 1));
            case GATHER -> reads.at(coordinate(draft.column, depth), coordinate(draft.row, depth - 1));
            case AFFINE -> reads.at(affine(true), affine(false));
            case ELEMENT -> draft.arrays.isEmpty() ? reads.sample() : element(choices.oneOf(draft.arrays));
            case SHUFFLE -> new Shuffle(draft, operands(depth - 1, 1, 3)).atRandom();
            case BRANCH -> branch(condition(depth - 1), any(depth), any(depth - 1));
            case ITERATION -> iteration(any(depth), any(depth - 1));
            case STENCIL -> stencil();
            case RECTANGLE -> rectangle();
            case RUN -> run(depth);
            case RANK -> new Shuffle(draft, operands(0, 1, 8)).rank();
            case QUOTIENT -> quotient(choices.chance(35) ? apply("+", reads.sample(), any(0)) : any(depth));
            case POWER -> power(any(depth));
            case BALANCE -> balance();
        };
    }

    private static Term random(Term seed) {
        return new Term(
                seed.postfix() + " random",
                "random(" + seed.infix() + ")",
                probe -> (probe * 5 % Term.PROBES + 0.5) / Term.PROBES);
    }

    private Term variable() {
        List<Term> all = new ArrayList<>(draft.variables);
        all.addAll(draft.counters);
        return all.isEmpty() ? reads.sample() : choices.oneOf(all);
    }

    private Term withConstant(Term value) {
        Term constant = choices.chance(25) ? literals.near(value.quantile(0.5)) : literals.any();
        return choices.chance(20) ? draft.combine(constant, value) : draft.combine(value, constant);
    }

    private Term coordinate(Term position, int depth) {
        return choices.chance(60) ? apply("-", position, below(5)) : any(depth);
    }

    private List<Term> operands(int depth, int least, int most) {
        List<Term> operands = new ArrayList<>(List.of(any(depth)));
        choices.repeat("operand", least, most, () -> operands.add(any(depth)));
        return operands;
    }

    private Term branch(Term condition, Term then, Term otherwise) {
        String label = draft.freshName("keep");
        Term select = apply("?", condition, then, otherwise);
        return new Term(
                "%s %s %s# drop %s #%s"
                        .formatted(then.postfix(), condition.postfix(), label, otherwise.postfix(), label),
                select.infix(),
                select::guess);
    }

    private Term iteration(Term start, Term operand) {
        Term rounds = choices.chance(50) ? below(4) : Term.number(choices.below(5));
        String name = draft.freshName("left");
        Operator operator = draft.operatorFor(start, operand);
        String step = operator.template().formatted("p0", "p1");
        return new Term(
                "%2$s %3$s %4$s %1$s! #%1$s swap dup1 %5$s swap %1$s@ 1 - dup %1$s! %1$s# drop"
                        .formatted(name, start.postfix(), operand.postfix(), rounds.postfix(), operator.token()),
                draft.call(
                        List.of(start, operand, rounds),
                        "again:; p0 = " + step + "; p2 = p2 - 1; if (p2 > 0) { goto again }; return p0"),
                operator.apply(start, operand)::guess);
    }

    private Term stencil() {
        List<Term> sum = new ArrayList<>(List.of(reads.sample()));
        choices.repeat("tap", 1, 8, () -> {
            Term tap = reads.neighbour();
            if (choices.chance(40)) {
                tap = apply("*", tap, Term.number(2 + choices.below(15)));
            }
            sum.add(apply(choices.chance(20) ? "-" : "+", sum.getLast(), tap));
        });
        return choices.chance(70) ? quotient(sum.getLast()) : sum.getLast();
    }

    /** Returns several operators on samples, which take turns from pixel to pixel. Each is as likely as any other. */
    Term bareOperators() {
        Term turn = apply("%", apply("+", draft.column, draft.row), Term.number(TURNS));
        List<Term> chain = new ArrayList<>(List.of(bareOperator()));
        choices.repeat("operator", TURNS - 1, TURNS - 1, () -> {
            Term now = apply("=", turn, Term.number(chain.size() - 1));
            chain.add(apply("?", now, bareOperator(), chain.getLast()));
        });
        return chain.getLast();
    }

    private Term bareOperator() {
        return choices.part(PART, () -> {
            if (choices.chance(8)) {
                return new Shuffle(draft, List.of(reads.sample(), reads.neighbour())).rank();
            }
            Operator operator = choices.oneOf(Operator.all());
            Term[] operands = new Term[operator.arity()];
            Arrays.setAll(operands, index -> index == 0 ? reads.sample() : reads.neighbour());
            return operator.apply(operands);
        });
    }

    private Term power(Term base) {
        return apply("pow", choices.chance(50) ? apply("abs", base) : base, literals.exponent());
    }

    Term balance() {
        List<Term> sum = new ArrayList<>(List.of(reads.sample()));
        choices.repeat("tap", 1, 2, () -> {
            Term tap = choices.chance(70) ? reads.neighbour() : reads.sample();
            sum.add(apply(choices.chance(55) ? "-" : "+", sum.getLast(), tap));
        });
        Term value = choices.chance(40)
                ? apply("+", sum.getLast(), Term.number(choices.oneOf(List.of(1, 128, 32_768, -100, 65_535, -32_768))))
                : sum.getLast();
        if (choices.chance(15)) {
            value = apply(choices.oneOf(List.of("min", "max")), value, reads.neighbour());
        }
        Term low = Term.number(choices.oneOf(List.of(0, 0, 16, 4_096, -255, -32_768)));
        Term high = Term.number(choices.oneOf(List.of(65_535, 65_535, 60_160, 32_767, 65_536)));
        return choices.chance(70) ? apply("clamp", value, low, high) : value;
    }

    Term rectangle() {
        BiFunction<Integer, Integer, Term> plane = reads.nearby();
        String operator = choices.oneOf(List.of("+", "+", "min", "max"));
        List<Integer> across = weights(choices.usually(2, 4, 5) + 1);
        List<Integer> down = weights(choices.usually(2, 4, 5) + 1);
        int left = -choices.usually(1, 2, 4);
        int top = -choices.usually(0, 2, 4);
        int spoiled = choices.chance(20) ? choices.below(across.size() * down.size()) : -1;
        List<Term> taps = new ArrayList<>();
        for (int index = 0; index < across.size() * down.size(); index++) {
            int column = index % across.size();
            int row = index / across.size();
            Term tap = plane.apply(left + column, top + row);
            int weight = (operator.equals("+") ? across.get(column) * down.get(row) : 1) + (index == spoiled ? 1 : 0);
            taps.add(weight == 1 ? tap : apply("*", tap, Term.number(weight)));
        }
        Term all = taps.stream()
                .reduce((first, second) -> apply(operator, first, second))
                .orElseThrow();
        return operator.equals("+") && choices.chance(70) ? quotient(all) : all;
    }

    private List<Integer> weights(int count) {
        return Stream.generate(() -> choices.oneOf(List.of(1, 1, 2, 1, 4, 6, -1, -2)))
                .limit(count)
                .toList();
    }

    private Term run(int depth) {
        boolean inPlace = choices.chance(25);
        Term start = inPlace ? draft.column : choices.chance(50) ? affine(true) : coordinate(draft.column, depth - 1);
        Term column = repeatable(choices.chance(80) ? apply(rounding(), start) : start, draft.column);
        Term row = inPlace || choices.chance(40) ? draft.row : repeatable(coordinate(draft.row, depth - 1), draft.row);
        BinaryOperator<Term> plane = reads.anywhere();
        int first = -choices.below(3);
        List<Term> sum = new ArrayList<>();
        choices.repeat("tap", 1, 5, () -> {
            int offset = first + sum.size();
            Term tap = plane.apply(offset == 0 ? column : apply("+", column, Term.number(offset)), row);
            sum.add(sum.isEmpty() ? tap : apply(sum.size() % 2 == 0 ? "-" : "+", sum.getLast(), tap));
        });
        return sum.isEmpty() ? plane.apply(column, row) : sum.getLast();
    }

    /** A label can be written only once. */
    private static Term repeatable(Term term, Term otherwise) {
        return term.postfix().contains("#") ? otherwise : term;
    }

    /** Brings the end of a value's mantissa up to whole numbers, where a store does not round it away. */
    private Term lastBits(Term value) {
        int shift = Math.clamp(23 - Math.getExponent(value.quantile(0.5)), 0, 24);
        return apply("%", apply("*", value, Term.number(1 << shift)), Term.number(251));
    }

    private Term quotient(Term dividend) {
        Term quotient = apply("/", dividend, literals.divisor());
        return choices.chance(80) ? apply(rounding(), quotient) : quotient;
    }

    private String rounding() {
        return choices.oneOf(List.of("floor", "round", "ceil", "trunc"));
    }
}
