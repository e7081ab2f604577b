package dev.pixexpr.engine;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.DeclinedException;
import dev.pixexpr.FilterException;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.ir.Program;
import java.util.Map;
import java.util.Optional;

/** What one backend made of a program. */
record BackendCode(String backend, Executable executable) implements CompiledCode {
    static CompiledCode compile(Backend backend, Program program, Map<String, String> options) {
        try {
            return new BackendCode(backend.name(), backend.compile(program, options));
        } catch (BackendException | LinkageError e) {
            throw failure(backend, e);
        }
    }

    /** Puts a backend's refusal, or the lack of a library that it needs, in the API's terms. */
    static FilterException failure(Backend backend, Throwable cause) {
        if (!(cause instanceof BackendException refusal)) {
            return new BackendFailureException(
                    "the backend `" + backend.name() + "` cannot be loaded: " + cause, cause);
        }
        String message = String.valueOf(refusal.getMessage());
        return switch (refusal.reason()) {
            case DECLINED -> new DeclinedException(message, cause);
            case UNAVAILABLE, LOOP_CAP, FAILED -> new BackendFailureException(message, cause);
        };
    }

    @Override
    public void run(Job job) {
        executable.run(job);
    }

    @Override
    public Optional<Tape> tape(Map<String, Float> parameters) {
        return executable.tape(parameters);
    }

    @Override
    public void trim() {
        executable.trim();
    }

    @Override
    public void close() {
        executable.close();
    }
}
