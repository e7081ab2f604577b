package dev.pixexpr.conformance.generate;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * An op of the IR that computes one value from operands of one type. Signatures are asked of the ops themselves, so a
 * new op is fuzzed as soon as it exists.
 *
 * @param op the op
 * @param operands the types that it takes
 * @param result the type that it gives
 */
record IrOperator(Op op, List<Type> operands, Type result) {
    private static final List<IrOperator> ALL = all();

    static List<IrOperator> giving(Type type) {
        return ALL.stream().filter(operator -> operator.result == type).toList();
    }

    private static List<IrOperator> all() {
        List<IrOperator> all = new ArrayList<>();
        Stream.<Op>concat(Stream.of(Basic.values()), Stream.of(Derived.values()))
                .forEach(op -> {
                    for (Type type : List.of(Type.F32, Type.I32, Type.BOOL)) {
                        for (int arity = 1; arity <= 3; arity++) {
                            addIfValid(all, op, Collections.nCopies(arity, type));
                        }
                    }
                });
        return List.copyOf(all);
    }

    private static void addIfValid(List<IrOperator> all, Op op, List<Type> operands) {
        try {
            all.add(new IrOperator(op, operands, op.resultTypes(operands).getFirst()));
        } catch (IllegalArgumentException _) {
            // The op takes other operands.
        }
    }
}
