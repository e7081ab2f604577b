package dev.pixexpr.optimizer;

import static dev.pixexpr.ir.Type.BOOL;
import static dev.pixexpr.ir.Type.F32;
import static dev.pixexpr.ir.Type.I32;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An op that only computes, with a list of operands that it takes. */
public record Form(Op op, List<Type> operands) {
    /** Returns every op with each such list. */
    public static List<Form> all() {
        return Stream.<Op[]>of(Basic.values(), Derived.values())
                .flatMap(Stream::of)
                .flatMap(op -> operandLists().map(types -> new Form(op, types)))
                .filter(Form::isValid)
                .toList();
    }

    /** Returns every way to give each operand one of the choices for its type. */
    public <T> List<List<T>> combinations(Function<Type, List<T>> choices) {
        List<List<T>> all = List.of(List.of());
        for (Type type : operands) {
            List<List<T>> longer = new ArrayList<>();
            for (T choice : choices.apply(type)) {
                all.forEach(start -> longer.add(
                        Stream.concat(start.stream(), Stream.of(choice)).toList()));
            }
            all = longer;
        }
        return all;
    }

    private static Stream<List<Type>> operandLists() {
        return Stream.of(F32, I32, BOOL)
                .flatMap(t -> Stream.of(List.of(t), List.of(t, t), List.of(t, t, t), List.of(BOOL, t, t)))
                .distinct();
    }

    private boolean isValid() {
        try {
            return !op.resultTypes(operands).isEmpty();
        } catch (IllegalArgumentException _) {
            return false;
        }
    }
}
