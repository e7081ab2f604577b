package dev.pixexpr.maths;

import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of basic ops, laid out as steps and jumps so that it is quick to run. Any thread may call it. */
final class FlatFunction {
    /** Computes a register from three others. Without an op, it goes on at step {@code target} if {@code a} is 0. */
    private record Step(@Nullable Basic op, int target, int a, int b, int c) {}

    private final Step[] steps;
    private final int[] initialRegisters;
    private final int first;
    private final int last;
    private final int result;

    FlatFunction(Kernel function) {
        Layout layout = new Layout(function.valueCount());
        layout.add(function.body());
        steps = layout.steps.toArray(Step[]::new);
        initialRegisters = new int[layout.registerCount];
        for (Value constant : function.constants()) {
            initialRegisters[constant.id()] = constant.bits();
        }
        first = function.body().params().getFirst().id();
        last = function.body().params().getLast().id();
        result = function.body().results().getFirst().id();
    }

    /** A function of one operand ignores {@code b}. */
    int apply(int a, int b) {
        int[] registers = initialRegisters.clone();
        registers[last] = b;
        registers[first] = a;
        int next = 0;
        while (next < steps.length) {
            Step step = steps[next++];
            if (step.op != null) {
                registers[step.target] =
                        Arithmetic.apply(step.op, registers[step.a], registers[step.b], registers[step.c]);
            } else if (registers[step.a] == 0) {
                next = step.target;
            }
        }
        return registers[result];
    }

    private static final class Layout {
        private final List<Step> steps = new ArrayList<>();
        private final int zero;
        private int registerCount;

        Layout(int valueCount) {
            zero = valueCount;
            registerCount = valueCount + 1;
        }

        void add(Region region) {
            for (Inst inst : region.insts()) {
                switch (inst.op()) {
                    case Basic op ->
                        steps.add(
                                new Step(op, inst.result().id(), operand(inst, 0), operand(inst, 1), operand(inst, 2)));
                    case Control op when op == Control.IF -> addIf(inst);
                    case Control _ -> addLoop(inst, inst.region(0), inst.region(1));
                    default -> throw new IllegalArgumentException("a definition cannot hold " + inst.op());
                }
            }
        }

        private void addIf(Inst inst) {
            int toElse = jumpUnless(operand(inst, 0));
            add(inst.region(0));
            assign(inst.results(), inst.region(0).results());
            int toEnd = jumpUnless(zero);
            land(toElse);
            add(inst.region(1));
            assign(inst.results(), inst.region(1).results());
            land(toEnd);
        }

        private void addLoop(Inst inst, Region head, Region tail) {
            assign(head.params(), inst.operands());
            int start = steps.size();
            add(head);
            int toEnd = jumpUnless(head.results().getFirst().id());
            add(tail);
            // A next value may itself be a parameter, so all are saved before any is assigned.
            int saved = registerCount;
            for (Value next : tail.results()) {
                copy(registerCount++, next.id());
            }
            for (Value param : head.params()) {
                copy(param.id(), saved++);
            }
            steps.add(new Step(null, start, zero, zero, zero));
            land(toEnd);
            assign(inst.results(), head.results().subList(1, head.results().size()));
        }

        private int jumpUnless(int condition) {
            steps.add(new Step(null, -1, condition, zero, zero));
            return steps.size() - 1;
        }

        private void land(int jump) {
            steps.set(jump, new Step(null, steps.size(), steps.get(jump).a, zero, zero));
        }

        private void assign(List<Value> targets, List<Value> sources) {
            for (int i = 0; i < targets.size(); i++) {
                copy(targets.get(i).id(), sources.get(i).id());
            }
        }

        private void copy(int target, int source) {
            steps.add(new Step(Basic.IOR, target, source, zero, zero));
        }

        private int operand(Inst inst, int index) {
            return index < inst.operands().size() ? inst.operand(index).id() : zero;
        }
    }
}
