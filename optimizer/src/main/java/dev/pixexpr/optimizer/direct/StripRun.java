package dev.pixexpr.optimizer.direct;

import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.If;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Loop;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Sort;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Interprets a kernel for a strip of pixels at a time, so that finding out what an instruction does costs little. */
final class StripRun {
    /** A kernel or a function, with the registers of its values. */
    record Code(Region body, Registers registers) {
        Code(Kernel kernel) {
            this(kernel.body(), new Registers(kernel));
        }
    }

    private static final Map<Derived, Code> FUNCTIONS = new ConcurrentHashMap<>();
    private static final int MAX_OPERANDS = 3;

    private final Code code;
    private final Outside outside;
    private final int width;
    private final int[][] registers;

    /** For each operand, room for a constant. */
    private final int[][] constants;

    /** Two for each depth of control flow. */
    private final List<Lanes> subsets = new ArrayList<>();

    private final Map<Derived, StripRun> callees = new EnumMap<>(Derived.class);

    StripRun(Code code, Outside outside, int width) {
        this.code = code;
        this.outside = outside;
        this.width = width;
        registers = new int[code.registers.count()][width];
        constants = new int[MAX_OPERANDS][width];
    }

    void run(Lanes lanes) {
        run(code.body, lanes, 0);
    }

    private void run(Region region, Lanes lanes, int depth) {
        for (Inst inst : region.insts()) {
            outside.stopIfCancelled();
            switch (inst.op()) {
                case Basic op ->
                    lanes.compute(
                            op,
                            register(inst.result()),
                            operand(inst, 0, lanes),
                            operand(inst, 1, lanes),
                            operand(inst, 2, lanes));
                case Access op ->
                    outside.access(
                            op,
                            lanes,
                            inst.results().isEmpty() ? constants[MAX_OPERANDS - 1] : register(inst.result()),
                            operand(inst, 0, lanes),
                            operand(inst, 1, lanes),
                            operand(inst, 2, lanes));
                case Control _ -> control(inst, lanes, depth);
                case Derived op -> call(op, inst, lanes);
                case Sort op -> sort(op, inst, lanes);
                case Op.Custom op -> throw new IllegalArgumentException("a program cannot hold " + op);
            }
        }
    }

    private void control(Inst inst, Lanes lanes, int depth) {
        while (subsets.size() < 2 * depth + 2) {
            subsets.add(new Lanes(width));
        }
        Lanes yes = subsets.get(2 * depth);
        Lanes no = subsets.get(2 * depth + 1);
        switch (Objects.requireNonNull(inst.flow())) {
            case If branch -> {
                lanes.split(read(branch.condition(), 0, lanes), yes, no);
                arm(branch.then(), branch.results(), yes, depth + 1);
                arm(branch.otherwise(), branch.results(), no, depth + 1);
            }
            case Loop loop -> {
                assign(loop.initial(), loop.params(), lanes);
                for (Lanes going = lanes; going.count > 0; going = yes) {
                    outside.stopIfCancelled();
                    run(loop.head(), going, depth + 1);
                    going.split(read(loop.condition(), 0, going), yes, no);
                    assign(loop.exits(), loop.results(), no);
                    arm(loop.tail(), loop.params(), yes, depth + 1);
                }
            }
        }
    }

    private void arm(Region region, List<Value> receivers, Lanes lanes, int depth) {
        if (lanes.count > 0) {
            run(region, lanes, depth);
            assign(region.results(), receivers, lanes);
        }
    }

    /** A source may be one of the receivers, so all of a lane's are read before any is set. */
    private void assign(List<Value> sources, List<Value> receivers, Lanes lanes) {
        if (sources.size() == 1 && lanes.count > 0) {
            lanes.copy(read(sources.getFirst(), 0, lanes), register(receivers.getFirst()));
            return;
        }
        int[] values = new int[sources.size()];
        for (int i = 0; i < lanes.count; i++) {
            gather(sources, lanes.numbers[i], values);
            scatter(values, lanes.numbers[i], receivers);
        }
    }

    private void call(Derived op, Inst inst, Lanes lanes) {
        StripRun callee = callees.computeIfAbsent(
                op, _ -> new StripRun(FUNCTIONS.computeIfAbsent(op, _ -> new Code(op.definition())), outside, width));
        Region body = callee.code.body;
        for (int i = 0; i < body.params().size(); i++) {
            lanes.copy(operand(inst, i, lanes), callee.register(body.params().get(i)));
        }
        callee.run(lanes);
        lanes.copy(callee.read(body.results().getFirst(), 0, lanes), register(inst.result()));
    }

    private void sort(Sort op, Inst inst, Lanes lanes) {
        int[] values = new int[inst.operands().size()];
        for (int i = 0; i < lanes.count; i++) {
            gather(inst.operands(), lanes.numbers[i], values);
            scatter(Arithmetic.apply(op, values), lanes.numbers[i], inst.results());
        }
    }

    private void gather(List<Value> sources, int lane, int[] values) {
        for (int i = 0; i < values.length; i++) {
            Value source = sources.get(i);
            values[i] = source.isConstant() ? source.bits() : register(source)[lane];
        }
    }

    private void scatter(int[] values, int lane, List<Value> receivers) {
        for (int i = 0; i < values.length; i++) {
            register(receivers.get(i))[lane] = values[i];
        }
    }

    /** An operand that the instruction lacks is anything. */
    private int[] operand(Inst inst, int index, Lanes lanes) {
        return index < inst.operands().size() ? read(inst.operand(index), index, lanes) : constants[index];
    }

    private int[] read(Value value, int place, Lanes lanes) {
        if (!value.isConstant()) {
            return register(value);
        }
        Arrays.fill(constants[place], lanes.start(), lanes.end(), value.bits());
        return constants[place];
    }

    private int[] register(Value value) {
        return registers[code.registers.of(value)];
    }
}
