package dev.pixexpr.optimizer.direct;

import dev.pixexpr.ir.If;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Loop;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each value of a kernel that is no constant a register, by a linear scan. A value holds its own from where it is
 * first set to where it is last read, in the order of the text, so the lanes that skip some code find theirs unharmed.
 */
final class Registers {
    private static final int NONE = -1;

    private final int[] byValue;
    private int count;

    Registers(Kernel kernel) {
        Lives lives = new Lives(kernel);
        byValue = new int[kernel.valueCount()];
        int[] firstToDie = new int[lives.now + 1];
        int[] nextToDie = new int[byValue.length];
        int[] free = new int[byValue.length];
        int freeCount = 0;
        int reached = 0;
        Arrays.fill(firstToDie, NONE);
        for (Value value : lives.born) {
            for (; reached < lives.births[value.id()]; reached++) {
                for (int dead = firstToDie[reached]; dead != NONE; dead = nextToDie[dead]) {
                    free[freeCount++] = byValue[dead];
                }
            }
            byValue[value.id()] = freeCount > 0 ? free[--freeCount] : count++;
            nextToDie[value.id()] = firstToDie[lives.deaths[value.id()]];
            firstToDie[lives.deaths[value.id()]] = value.id();
        }
    }

    int count() {
        return count;
    }

    int of(Value value) {
        return byValue[value.id()];
    }

    /** When each value is born and dies, on a clock that runs with the text. */
    private static final class Lives {
        /** A loop that the walk is in, with the older values that it reads. Those live until it ends. */
        private record OpenLoop(int start, List<Value> held) {}

        final List<Value> born = new ArrayList<>();
        final int[] births;
        final int[] deaths;
        int now;
        private final List<OpenLoop> loops = new ArrayList<>();

        Lives(Kernel kernel) {
            births = new int[kernel.valueCount()];
            deaths = new int[kernel.valueCount()];
            define(kernel.body().params());
            walk(kernel.body());
        }

        private void walk(Region region) {
            for (Inst inst : region.insts()) {
                now++;
                use(inst.operands());
                define(inst.results());
                switch (inst.flow()) {
                    case If branch -> {
                        walk(branch.then());
                        walk(branch.otherwise());
                    }
                    case Loop loop -> walk(loop);
                    case null -> {}
                }
                use(inst.results());
            }
            now++;
            use(region.results());
        }

        private void walk(Loop loop) {
            define(loop.params());
            loops.add(new OpenLoop(++now, new ArrayList<>()));
            walk(loop.head());
            walk(loop.tail());
            use(loop.params());
            for (Value value : loops.removeLast().held()) {
                deaths[value.id()] = now;
            }
        }

        private void define(List<Value> values) {
            for (Value value : values) {
                born.add(value);
                births[value.id()] = now;
                deaths[value.id()] = now;
            }
        }

        private void use(List<Value> values) {
            for (Value value : values) {
                if (!value.isConstant()) {
                    deaths[value.id()] = now;
                    int outermost = loops.size();
                    while (outermost > 0 && loops.get(outermost - 1).start() > births[value.id()]) {
                        outermost--;
                    }
                    if (outermost < loops.size()) {
                        loops.get(outermost).held().add(value);
                    }
                }
            }
        }
    }
}
