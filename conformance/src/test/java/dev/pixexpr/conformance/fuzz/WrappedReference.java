package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.interpreter.ReferenceBackend;
import dev.pixexpr.ir.Program;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * The reference interpreter, with something done to the program before and to the job after.
 *
 * @param before changes the program
 * @param after may change the finished output
 */
record WrappedReference(UnaryOperator<Program> before, BiConsumer<Program, Job> after) implements Backend {
    WrappedReference(UnaryOperator<Program> before) {
        this(before, (_, _) -> {});
    }

    @Override
    public String name() {
        return "wrapped";
    }

    @Override
    public List<String> describe(Map<String, String> options) {
        return List.of();
    }

    @Override
    public Executable compile(Program program, Map<String, String> options) {
        Executable inner = new ReferenceBackend().compile(before.apply(program), options);
        return job -> {
            inner.run(job);
            after.accept(program, job);
        };
    }
}
