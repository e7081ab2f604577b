package dev.pixexpr.backend;

import java.util.Map;
import java.util.Optional;

/** A compiled program. Many threads may run jobs on it at once, and a failed job leaves it usable. */
public interface Executable extends AutoCloseable {
    /**
     * Writes every sample of each plane of the job's outputs that a kernel fills, whatever it held before.
     *
     * @throws CheckFailedException if a check of the program fails
     * @throws BackendException if the backend or its device fails
     * @throws java.util.concurrent.CancellationException soon after the job {@linkplain Job#isCancelled is cancelled}
     */
    void run(Job job);

    /** Returns its jobs for these values of the parameters as a tape, if they can be put so. That may be only once some have run. */
    default Optional<Tape> tape(Map<String, Float> parameters) {
        return Optional.empty();
    }

    /** Frees memory that waits for the next job. It is called when a filter is closed; others may be running jobs, or do so later. */
    default void trim() {}

    /** Frees native code and memory. The caller makes sure that no job is running or starts later. */
    @Override
    default void close() {}
}
