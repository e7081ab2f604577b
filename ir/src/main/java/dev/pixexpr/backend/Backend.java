package dev.pixexpr.backend;

import dev.pixexpr.ir.Program;
import java.util.List;
import java.util.Map;

/**
 * A way to run programs, found with {@link java.util.ServiceLoader}. It must give the same bits as the reference
 * interpreter. Creating one must be cheap: native libraries and devices wait for the first call that needs them. All
 * methods may be called from many threads.
 *
 * <p>The options that it is given are among those that it {@linkplain #options declares}, and have been checked.
 */
public interface Backend {
    /** Returns the name that users choose it by. */
    String name();

    /** Returns the options that it takes. Any other is a user's mistake. */
    default List<BackendOption> options() {
        return List.of();
    }

    /**
     * Makes sure that the backend works here, and returns lines that say what it runs on.
     *
     * @throws BackendException if it does not work
     */
    List<String> describe(Map<String, String> options);

    /**
     * Prepares a program, which has not been optimised.
     *
     * @throws BackendException if the backend does not work here, or declines the program
     */
    Executable compile(Program program, Map<String, String> options);

    /**
     * Returns 0, or for a backend that runs {@linkplain dev.pixexpr.ir.Sides general programs} and has the option {@code
     * sizes}, the width from which on all frames may as well share code.
     */
    default int ampleWidth() {
        return 0;
    }

    /** Returns the names of the forms that {@link #emit} gives. */
    default List<String> forms() {
        return List.of();
    }

    /**
     * Returns the program in one of the backend's {@link #forms}; text is UTF-8.
     *
     * @throws BackendException if the backend cannot
     */
    default byte[] emit(Program program, String form, Map<String, String> options) {
        throw new IllegalArgumentException("the backend " + name() + " has no form `" + form + "`");
    }
}
