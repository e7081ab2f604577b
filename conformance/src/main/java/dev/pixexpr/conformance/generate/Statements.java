package dev.pixexpr.conformance.generate;

import static dev.pixexpr.conformance.generate.Operator.apply;

import dev.pixexpr.conformance.generate.Option.Action;
import java.util.ArrayList;
import java.util.List;

/** Writes statements with control flow. Infix gets its own blocks and loops, and postfix the jumps that they stand for. */
final class Statements {
    private static final List<Action> ACTIONS = List.of(Action.values());

    private final Draft draft;
    private final Choices choices;
    private final Expressions expressions;
    private final Changes effects;

    /** The names of the open loops, from which their labels are made. */
    private final List<String> loops = new ArrayList<>();

    private boolean exits;

    Statements(Draft draft, Expressions expressions, Changes effects) {
        this.draft = draft;
        this.expressions = expressions;
        this.effects = effects;
        choices = draft.choices;
    }

    /** Writes some statements; fresh ones nest that deep. */
    void sequence(int least, int most, int depth) {
        choices.repeat(
                "statement", least, most, () -> write(choices.weighted(ACTIONS, each -> weight(each, depth)), depth));
    }

    /** Ends a pass of pixel mode with its value, or with the marker if it has left early. */
    void finish(Term result) {
        draft.add(result.postfix() + (exits ? " result! #done result@" : ""), "RESULT = " + result.infix());
    }

    /** Writes a loop over a counter, with its test at the start or at the end. */
    void count(Term first, int rounds, Term step, Runnable body) {
        String name = draft.freshName("i");
        Term counter = Term.variable(
                name, probe -> first.guess(0) + step.guess(0) * Math.floorDiv(probe * rounds, Term.PROBES));
        Term end = Term.number(Float.toString((float) (first.guess(0) + step.guess(0) * rounds)));
        Term test = apply(step.guess(0) > 0 ? "<" : ">", counter, end);
        String advance = apply("+", counter, step).postfix() + " " + name + "!";
        draft.counters.add(counter);
        if (choices.chance(65)) {
            draft.add(
                    first.postfix() + " " + name + "! " + head(name, test),
                    "for (%1$s = %2$s; %3$s; %1$s += %4$s) {"
                            .formatted(name, first.infix(), test.infix(), step.infix()));
            inLoop(name, body);
            draft.add("#%1$s_next %2$s 1 %1$s# #%1$s_end".formatted(name, advance), "}");
        } else {
            // The shape that postfix programmers write: the test is at the end.
            draft.assign(name, first);
            draft.add("#" + name, name + ":");
            draft.add("", "if (1) {");
            inLoop("", body);
            draft.add("", "}");
            draft.add(advance, name + " += " + step.infix());
            jump(test, name);
        }
        draft.counters.removeLast();
    }

    private int weight(Action action, int depth) {
        boolean possible = switch (action) {
            case ASSIGN -> !draft.variables.isEmpty();
            case TOTAL -> !draft.variables.isEmpty() && loops.isEmpty();
            case DECLARE -> depth >= 2;
            case IF, GRAPH -> depth > 0;
            case COUNTED_LOOP, WHILE -> depth > 0 && loops.size() < 2;
            case ESCAPE -> canEscape();
            case NEW_ARRAY -> loops.isEmpty() && depth >= 2;
            case SET_ELEMENT -> !draft.arrays.isEmpty();
            case RESIZE -> draft.arrays.stream().anyMatch(Draft.Array::resizable);
            case WRITE -> true;
            case EXIT -> !draft.isFrameMode();
            case PROPERTY -> draft.isFrameMode();
        };
        // That is how frame mode measures a picture, and it has only one pixel to pay for.
        return possible ? draft.weight(action) * (action == Action.TOTAL && draft.isFrameMode() ? 8 : 1) : 0;
    }

    private void write(Action action, int depth) {
        switch (action) {
            case ASSIGN -> effects.assign();
            case DECLARE -> effects.declare();
            case IF -> branch(depth - 1);
            case COUNTED_LOOP -> countedLoop(depth - 1);
            case WHILE -> whileLoop(depth - 1);
            case ESCAPE -> escape();
            case GRAPH -> graph();
            case NEW_ARRAY -> {
                if (loops.isEmpty()) {
                    effects.newArray();
                }
            }
            case SET_ELEMENT -> effects.setElement();
            case RESIZE -> effects.resize();
            case WRITE -> effects.write();
            case EXIT -> exit();
            case PROPERTY -> effects.property();
            case TOTAL -> total();
        }
    }

    private void branch(int depth) {
        String name = draft.freshName("else");
        Term condition = expressions.condition(0);
        draft.add(condition.postfix() + " not " + name + "#", "if (" + condition.infix() + " > 0) {");
        draft.scoped(() -> sequence(1, 2, depth));
        if (choices.chance(45)) {
            draft.add("1 %1$s_end# #%1$s".formatted(name), "} else {");
            draft.scoped(() -> sequence(1, 2, depth));
            draft.add("#" + name + "_end", "}");
        } else {
            draft.add("#" + name, "}");
        }
    }

    private void countedLoop(int depth) {
        Term first = Term.number(choices.weighted(List.of(0, 1, -1, -2, 5), each -> each == 0 ? 3 : 1));
        int rounds = choices.weighted(List.of(1, 2, 3, 4, 5, 9, 0, 70), each -> each == 0 || each > 5 ? 1 : 6);
        Term step = Term.number(choices.weighted(List.of("1", "-1", "2", "0.5", "0.3"), s -> s.equals("1") ? 8 : 1));
        count(first, rounds, step, () -> sequence(1, 2, depth));
    }

    private void total() {
        if (loops.isEmpty() && !draft.variables.isEmpty()) {
            Term sum = choices.oneOf(draft.variables);
            count(Term.number(0), choices.oneOf(List.of(66, 68, 72, 67)), Term.number(1), () -> {
                Term sample = new Lookups(draft).at(draft.counters.getLast(), draft.row);
                draft.assign(sum.infix(), apply("+", sum, sample));
            });
        }
    }

    /** Writes a loop whose rounds depend on the pixel. A few have no bound but the step limit. */
    private void whileLoop(int depth) {
        String name = draft.freshName("w");
        Term start = expressions.below(5);
        Term counter = Term.variable(name, start::guess);
        boolean unbounded = choices.chance(6);
        Term test = unbounded ? expressions.condition(0) : counter;
        draft.assign(name, start);
        draft.add(head(name, test), "while (" + test.infix() + " > 0) {");
        draft.assign(name, apply("-", counter, Term.number(1)));
        draft.counters.add(counter);
        inLoop(name, () -> sequence(1, 2, depth));
        draft.add("#%1$s_next 1 %1$s# #%1$s_end".formatted(name), "}");
        draft.counters.removeLast();
        if (choices.chance(30)) {
            draft.variables.add(counter);
        }
    }

    private static String head(String name, Term test) {
        return "#%1$s %2$s not %1$s_end#".formatted(name, test.postfix());
    }

    /** A loop without a name is made of jumps in infix too, so it has no break. */
    private void inLoop(String name, Runnable body) {
        loops.add(name);
        draft.scoped(body);
        loops.removeLast();
    }

    private boolean canEscape() {
        return !loops.isEmpty() && !loops.getLast().isEmpty();
    }

    private void escape() {
        if (canEscape()) {
            boolean goesOn = choices.chance(40);
            Term condition = expressions.condition(0);
            draft.add(
                    condition.postfix() + " " + loops.getLast() + (goesOn ? "_next#" : "_end#"),
                    "if (" + condition.infix() + " > 0) { " + (goesOn ? "continue" : "break") + " }");
        }
    }

    private void exit() {
        if (!draft.isFrameMode()) {
            Term condition = expressions.condition(0);
            draft.add(
                    "^exit^ result! " + condition.postfix() + " done#",
                    "if (" + condition.infix() + " > 0) { exit() }");
            exits = true;
        }
    }

    /** Writes blocks that jump to any of them, so a loop may have many entries. Backward jumps use up fuel. */
    private void graph() {
        String name = draft.freshName("g");
        int blocks = 2 + choices.usually(0, 3, 8);
        Term fuel = Term.variable(name, _ -> 1);
        draft.assign(name, Term.number(1 + choices.usually(1, 5, 20)));
        for (int block = 0; block < blocks; block++) {
            int here = block;
            draft.add("#" + name + "_" + block, name + "_" + block + ":");
            choices.repeat("jump", block == 0 ? 1 : 0, 1, () -> {
                int target = choices.usually(here == 0 ? 1 : 0, blocks, blocks + 1);
                jumpWithin(name + "_" + target, target <= here, fuel);
            });
            choices.repeat("effect", 1, 1, choices.chance(20) ? effects::setElement : effects::assign);
            choices.repeat("jump", block == blocks - 1 ? 1 : 0, 1, () -> {
                int target = choices.usually(0, here == blocks - 1 ? here - 1 : blocks, blocks + 1);
                jumpWithin(name + "_" + target, target <= here, fuel);
            });
        }
        draft.add("#" + name + "_" + blocks, name + "_" + blocks + ":");
    }

    private void jumpWithin(String label, boolean backward, Term fuel) {
        Term condition = choices.chance(85) ? expressions.condition(0) : Term.number(1);
        if (backward) {
            draft.assign(fuel.infix(), apply("-", fuel, Term.number(1)));
        }
        jump(backward ? apply("and", condition, fuel) : condition, label);
    }

    private void jump(Term condition, String label) {
        draft.add(condition.postfix() + " " + label + "#", "if (" + condition.infix() + " > 0) { goto " + label + " }");
    }
}
