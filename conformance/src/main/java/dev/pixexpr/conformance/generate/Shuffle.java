package dev.pixexpr.conformance.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes one value out of several with postfix's stack operators. Infix has no stack, so there it becomes a function
 * that names each value.
 */
final class Shuffle {
    private enum Move {
        COMBINE,
        DUP,
        SWAP,
        DROP,
        SORT,
        ARGMIN,
        ARGMAX,
        ARGSORT
    }

    private final Draft draft;
    private final Choices choices;
    private final List<Term> operands;
    private final List<Term> stack = new ArrayList<>();
    private final StringJoiner postfix = new StringJoiner(" ");
    private final StringBuilder body = new StringBuilder();

    Shuffle(Draft draft, List<Term> operands) {
        this.draft = draft;
        this.operands = operands;
        choices = draft.choices;
        for (Term operand : operands) {
            postfix.add(operand.postfix());
            stack.add(Term.variable("p" + stack.size(), operand::guess));
        }
    }

    Term atRandom() {
        choices.repeat("move", 1, 3, () -> move(choices.oneOf(List.of(Move.values()))));
        while (stack.size() > 1) {
            move(Move.COMBINE);
        }
        return finish();
    }

    /** Returns a median, or any other rank, as scripts write it. */
    Term rank() {
        sort(stack.size());
        drop(choices.below(stack.size()));
        int rest = stack.size() - 1;
        swap(rest);
        drop(rest);
        return finish();
    }

    private Term finish() {
        Term result = stack.getFirst();
        return new Term(postfix.toString(), draft.call(operands, body + "return " + result.infix()), result::guess);
    }

    private void move(Move move) {
        int size = stack.size();
        int count = move == Move.COMBINE ? Math.min(2, size) : size - choices.below(size);
        switch (move) {
            case COMBINE -> {
                Term[] top = pop(count).toArray(Term[]::new);
                Operator operator = draft.operatorFor(top);
                Term result = operator.apply(top);
                postfix.add(operator.token());
                push(result.infix(), result::guess);
            }
            case DUP -> {
                postfix.add(count == 1 ? "dup" : "dup" + (count - 1));
                stack.add(stack.get(size - count));
            }
            case SWAP -> swap(count - 1);
            case DROP -> drop(Math.min(1, count - 1));
            case SORT -> sort(count);
            case ARGMIN -> best("argmin", " < ", count);
            case ARGMAX -> best("argmax", " > ", count);
            case ARGSORT -> positions(count);
        }
    }

    private void swap(int distance) {
        postfix.add(distance == 1 ? "swap" : "swap" + distance);
        Collections.swap(stack, stack.size() - 1, stack.size() - 1 - distance);
    }

    private void drop(int count) {
        postfix.add(count == 1 ? "drop" : "drop" + count);
        var _ = pop(count);
    }

    private void sort(int count) {
        postfix.add("sort" + count);
        List<Term> values = pop(count);
        String arguments = values.stream().map(Term::infix).collect(Collectors.joining(", "));
        for (int rank = count; rank >= 1; rank--) {
            int index = rank - 1;
            push(
                    "nth_" + rank + "(" + arguments + ")",
                    probe -> values.stream()
                            .mapToDouble(value -> value.guess(probe))
                            .sorted()
                            .toArray()[index]);
        }
    }

    private void best(String token, String comparison, int count) {
        postfix.add(token + count);
        List<Term> values = pop(count);
        body.append("best = %s; place = 0; ".formatted(values.getFirst().infix()));
        for (int index = 1; index < count; index++) {
            body.append("if (%1$s%2$sbest) { best = %1$s; place = %3$s }; "
                    .formatted(values.get(index).infix(), comparison, index));
        }
        push("place", probe -> probe % count);
    }

    /** The position that has a rank is found by counting, for each value, those that end up above it. */
    private void positions(int count) {
        postfix.add("argsort" + count);
        List<String> values = pop(count).stream().map(Term::infix).toList();
        draft.require("function before(a, b) { return a < b || (a == a && b != b) }");
        for (int index = 0; index < count; index++) {
            body.append("rank").append(index).append(" = 0");
            for (int other = 0; other < count; other++) {
                body.append((other > index ? " + !before(%2$s, %1$s)" : " + before(%1$s, %2$s)")
                        .formatted(values.get(other), values.get(index)));
            }
            body.append("; ");
        }
        for (int rank = count - 1; rank >= 0; rank--) {
            int wanted = rank;
            push(
                    IntStream.range(0, count)
                            .mapToObj(index -> index + " * (rank" + index + " == " + wanted + ")")
                            .collect(Collectors.joining(" + ")),
                    probe -> (probe + wanted) % count);
        }
    }

    private List<Term> pop(int count) {
        List<Term> top = stack.subList(stack.size() - count, stack.size());
        List<Term> values = List.copyOf(top);
        top.clear();
        return values;
    }

    private void push(String infix, IntToDoubleFunction guess) {
        String name = draft.freshName("t");
        body.append(name).append(" = ").append(infix).append("; ");
        stack.add(Term.variable(name, guess));
    }
}
