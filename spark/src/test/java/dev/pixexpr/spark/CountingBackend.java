package dev.pixexpr.spark;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.ir.Program;
import dev.pixexpr.tools.Backends;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The reference, with a count of the programs that it is given. */
public final class CountingBackend implements Backend {
    static final AtomicInteger COMPILED = new AtomicInteger();

    /** Is called by the service loader. */
    public CountingBackend() {}

    @Override
    public String name() {
        return "counting";
    }

    @Override
    public List<String> describe(Map<String, String> options) {
        return List.of();
    }

    @Override
    public Executable compile(Program program, Map<String, String> options) {
        COMPILED.incrementAndGet();
        return Backends.installed().get("reference").compile(program, options);
    }
}
