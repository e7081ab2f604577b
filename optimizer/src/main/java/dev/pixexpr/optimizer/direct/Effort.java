package dev.pixexpr.optimizer.direct;

import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Sort;
import dev.pixexpr.optimizer.analysis.Cost;
import dev.pixexpr.optimizer.schedule.Scheduling;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Bounds the wait for a program: one that would take long to compile starts at once, interpreted. */
public final class Effort {
    /** {@code none} interprets any program, and {@code full} compiles any at once; {@code low} is left to the backend. */
    public static final BackendOption OPTION = BackendOption.oneOf("effort", "auto", "full", "low", "none");

    /** The weight that takes about two seconds to compile, and that from which code would be little faster. */
    private static final long QUICK = 20_000;

    private static final long HOPELESS = 400_000;

    private static final int KERNEL = 100;

    /** What unrolling may add to a kernel. */
    private static final int UNROLLED = 500;

    private Effort() {}

    /** Returns what runs a program. The compiler is called now, later on another thread, or never. */
    public static Executable spend(Program program, Map<String, String> options, Supplier<Executable> compiler) {
        long weight = switch (options.getOrDefault(OPTION.name(), "auto").toLowerCase(Locale.ROOT)) {
            case "auto" -> weight(program);
            case "none" -> Long.MAX_VALUE;
            default -> 0;
        };
        if (weight <= QUICK) {
            return compiler.get();
        }
        Direct direct = new Direct(program, Scheduling.of(options));
        return weight <= HOPELESS ? new Provisional(direct, compiler) : direct;
    }

    /** Returns whether a program is one that is compiled at once. */
    public static boolean isQuick(Program program) {
        return weight(program) <= QUICK;
    }

    private static long weight(Program program) {
        return program.kernels().stream().mapToLong(Effort::weight).sum();
    }

    /** Guesses the time to compile a kernel, in additions. The figures were measured on programs of one kind of op. */
    private static long weight(Kernel kernel) {
        long[] weight = {KERNEL + kernel.valueCount() + (Cost.loops(kernel.body()) ? UNROLLED : 0)};
        kernel.body().walk(inst -> weight[0] += extraWeight(inst));
        return weight[0];
    }

    private static long extraWeight(Inst inst) {
        return switch (inst.op()) {
            case Control _ -> 16;
            case Access.Read _, Access.Write _, Access.ArrayOp _ -> 10;
            case Access.Check _, Access.SetProperty _, Derived _ -> 4;
            case Sort _ -> {
                int count = inst.operands().size();
                int depth = Integer.SIZE - Integer.numberOfLeadingZeros(count);
                yield (long) count * depth * depth;
            }
            default -> 0;
        };
    }
}
