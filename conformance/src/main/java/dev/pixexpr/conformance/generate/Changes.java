package dev.pixexpr.conformance.generate;

import static dev.pixexpr.conformance.generate.Operator.apply;

import dev.pixexpr.image.FrameType;
import java.util.List;

/** Writes the statements that have no control flow: assignments, and changes of arrays, pixels and properties. */
final class Changes {
    private static final List<Integer> LENGTHS = List.of(1, 2, 3, 4, 5, 8, 9, 17, 70, 300);

    /** Each property has one kind of write, since the language allows no more. */
    private record PropertyWrite(String name, String postfix, String infix) {}

    private static final List<PropertyWrite> PROPERTY_WRITES = List.of(
            new PropertyWrite("Bare", "$", "set_prop"),
            new PropertyWrite("Float", "$f", "set_propf"),
            new PropertyWrite("Missing", "$i", "set_propi"),
            new PropertyWrite("Whole", "$af", "set_propaf"),
            new PropertyWrite("Real", "$ai", "set_propai"),
            new PropertyWrite("Words", "$ai", "set_propai"));

    private final Draft draft;
    private final Choices choices;
    private final Expressions expressions;

    Changes(Draft draft, Expressions expressions) {
        this.draft = draft;
        this.expressions = expressions;
        choices = draft.choices;
    }

    void declare() {
        Term value = expressions.any(1);
        String name = draft.freshName("v");
        draft.assign(name, value);
        draft.variables.add(Term.variable(name, value::guess));
    }

    /** Mostly builds on the old value, so that earlier code stays live. */
    void assign() {
        if (draft.variables.isEmpty()) {
            return;
        }
        int index = choices.below(draft.variables.size());
        Term variable = draft.variables.get(index);
        String name = variable.infix();
        Term operand = expressions.any(1);
        Term value = operand;
        if (!choices.chance(88)) {
            draft.assign(name, value);
        } else if (choices.chance(50)) {
            value = draft.combine(variable, operand);
            draft.assign(name, value);
        } else {
            String sign = choices.weighted(List.of("+", "-", "*", "/"), each -> "+-".contains(each) ? 8 : 1);
            value = apply(sign, variable, operand);
            draft.add(value.postfix() + " " + name + "!", name + " " + sign + "= " + operand.infix());
        }
        draft.variables.set(index, Term.variable(name, value::guess));
    }

    void newArray() {
        String name = draft.freshName("a");
        int length = choices.weighted(LENGTHS, each -> each < 10 ? 6 : 1);
        boolean resizable = choices.chance(50) && draft.isFrameMode();
        if (resizable) {
            Term size = size(length);
            draft.add(size.postfix() + " " + name + "{}^", name + " = new(" + size.infix() + ")");
        } else {
            draft.add(name + "{}^" + length, name + " = new(" + length + ")");
        }
        draft.arrays.add(new Draft.Array(name, length, resizable, Term.number(0)));
    }

    void resize() {
        List<Draft.Array> resizable =
                draft.arrays.stream().filter(Draft.Array::resizable).toList();
        if (!resizable.isEmpty()) {
            Draft.Array array = choices.oneOf(resizable);
            Term size = size(array.length());
            draft.add(size.postfix() + " " + array.name() + "{}^", array.name() + " = resize(" + size.infix() + ")");
        }
    }

    void setElement() {
        if (draft.arrays.isEmpty()) {
            return;
        }
        int which = choices.below(draft.arrays.size());
        Draft.Array array = draft.arrays.get(which);
        Term value = expressions.any(1);
        Term index = expressions.index(array, 3);
        draft.add(
                value.postfix() + " " + index.postfix() + " " + array.name() + "{}!",
                array.name() + "[" + index.infix() + "] = " + value.infix());
        draft.arrays.set(which, new Draft.Array(array.name(), array.length(), array.resizable(), value));
    }

    /** Writes outside an array at one pixel, which a later stage may well never read. */
    void failAtOnePixel() {
        FrameType output = draft.setting.output();
        Term here = apply(
                "and",
                apply("=", draft.column, Term.number(choices.below(output.width()))),
                apply("=", draft.row, Term.number(choices.below(output.height()))));
        String name = draft.freshName("a");
        draft.add(name + "{}^1", name + " = new(1)");
        draft.add("1 " + here.postfix() + " " + name + "{}!", name + "[" + here.infix() + "] = 1");
    }

    void write() {
        Term column = choices.chance(45) ? scattered(12) : expressions.affine(true);
        Term row = choices.chance(10) ? scattered(5) : expressions.affine(false);
        write(expressions.any(1), column, row);
    }

    /** Late pixels also write before the start of the plane, where no later one could hide a mistake. */
    private Term scattered(int places) {
        return apply("-", expressions.below(places), Term.number(choices.usually(1, 4, 5)));
    }

    void write(Term value, Term column, Term row) {
        String postfix = value.postfix() + " " + column.postfix() + " " + row.postfix() + " @[]";
        String infix = "store(" + column.infix() + ", " + row.infix() + ", ";
        if (draft.isFrameMode()) {
            int plane = choices.below(draft.setting.output().format().planeCount());
            postfix += "^" + plane;
            infix += plane + ", ";
        }
        draft.add(postfix, infix + value.infix() + ")");
    }

    void property() {
        if (!draft.isFrameMode()) {
            return;
        }
        PropertyWrite write = choices.oneOf(PROPERTY_WRITES);
        if (choices.chance(50)) {
            var _ = draft.setting.property(0, write.name());
        }
        if (choices.chance(20)) {
            draft.add(write.name() + "$d", "remove_prop(" + write.name() + ")");
            return;
        }
        Term value = expressions.any(1);
        draft.add(
                value.postfix() + " " + write.name() + write.postfix(),
                write.infix() + "(" + write.name() + ", " + value.infix() + ")");
    }

    /** Mostly a size that holds the indices in use; now and then a smaller or a negative one. */
    private Term size(int length) {
        Term extra = apply("max", expressions.below(6), Term.number(0));
        return apply("+", extra, Term.number(choices.chance(10) ? -2 : length));
    }
}
