package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Builds structured code as SSA. It tracks the value in each slot, and hands slots across joins as results. */
final class SsaWriter {
    private static final Value[] NO_OPERANDS = {};

    private final Builder b;
    private final Scoped<Value> slots;

    private SsaWriter(Builder b, int slotCount) {
        this.b = b;
        slots = new Scoped<>(slotCount);
    }

    static Kernel write(List<Construct> code, int slotCount, Kernel.Kind kind) {
        Builder b = new Builder(kind);
        new SsaWriter(b, slotCount).write(code);
        return b.build();
    }

    private void write(List<Construct> code) {
        for (Construct shape : code) {
            switch (shape) {
                case Construct.Run run -> run.steps().forEach(this::step);
                case Construct.Raise raise -> raise(raise);
                case Construct.Choice choice -> choice(choice);
                case Construct.Repeat repeat -> repeat(repeat);
            }
        }
    }

    private void step(BlockStep step) {
        Builder.stopIfInterrupted();

        switch (step) {
            case BlockStep.Load(Slot slot, Temp result) -> result.value = read(slot);
            case BlockStep.Store(Slot slot, Temp value) -> slots.set(slot, value(value));
            case BlockStep.Compute(FlowGraph.Code code, List<Temp> operands, List<Temp> results) -> {
                Value[] arguments = new Value[operands.size()];
                Arrays.setAll(arguments, i -> value(operands.get(i)));
                List<Value> values = code.build(b, arguments);
                for (int i = 0; i < results.size(); i++) {
                    results.get(i).value = values.get(i);
                }
            }
            case BlockStep.Require _ -> {}
        }
    }

    private void raise(Construct.Raise raise) {
        if (!raise.flag().tested) {
            return;
        }
        Value condition = value(raise.condition());
        Value now = raise.when() ? condition : b.apply(Basic.NOT, condition);
        Value before = read(raise.flag().slot);
        slots.set(raise.flag().slot, before.isConstant() && before.bits() == 0 ? now : b.apply(Basic.OR, before, now));
    }

    private void choice(Construct.Choice choice) {
        Construct.Join end = choice.end();
        assign(
                end,
                b.ifElse(
                        value(choice.condition()),
                        () -> region(choice.then(), end),
                        () -> region(choice.otherwise(), end)));
    }

    private void repeat(Construct.Repeat repeat) {
        int mark = slots.mark();
        List<Value> results = b.loop(read(repeat.start()), carried -> {
            assign(repeat.start(), carried);
            write(repeat.head());
            return new Builder.LoopTest(
                    value(repeat.condition()), read(repeat.end()), () -> region(repeat.tail(), repeat.start()));
        });
        var _ = slots.undo(mark);
        assign(repeat.end(), results);
    }

    /** Writes a region and returns what it hands to a join. */
    private List<Value> region(List<Construct> code, Construct.Join join) {
        int mark = slots.mark();
        write(code);
        List<Value> results = read(join);
        var _ = slots.undo(mark);
        return results;
    }

    private void assign(Construct.Join join, List<Value> values) {
        for (int i = 0; i < values.size(); i++) {
            slots.set(join.slots.get(i), values.get(i));
        }
    }

    private List<Value> read(Construct.Join join) {
        return join.slots.stream().map(this::read).toList();
    }

    private Value read(Slot slot) {
        Value value = slots.get(slot);
        return value != null ? value : slot.initial.build(b, NO_OPERANDS);
    }

    private Value value(Temp temp) {
        if (temp.side != null) {
            return b.apply(temp.side.size());
        }
        return temp.isConstant() ? b.constant(temp.type, temp.bits) : Objects.requireNonNull(temp.value);
    }
}
