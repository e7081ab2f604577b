package dev.pixexpr;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendException;
import dev.pixexpr.tools.Backends;
import dev.pixexpr.tools.Translation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * How filters run: on which backend and how many threads, and who hears their warnings. None of this changes a result.
 * An engine is an immutable setting that holds no resource, so it is cheap to make and needs no closing.
 */
public final class Engine {
    private static final String AUTO = "auto";

    private final Choice choice;
    private final Map<String, String> options;
    private final int threads;
    private final Consumer<? super Diagnostic> listener;

    private sealed interface Choice {
        record Auto() implements Choice {}

        record Named(String name) implements Choice {}

        record Given(Backend backend) implements Choice {}
    }

    private Engine(Choice choice) {
        this(choice, Map.of(), Runtime.getRuntime().availableProcessors(), Engine::log);
    }

    private Engine(Choice choice, Map<String, String> options, int threads, Consumer<? super Diagnostic> listener) {
        this.choice = choice;
        this.options = options;
        this.threads = threads;
        this.listener = listener;
    }

    /**
     * Returns the engine that picks for itself: {@code llvm} where it loads, and otherwise {@code java}, with one warning
     * that says why. A filter with little work in a frame starts on {@code java}, so that a one-off job does not wait
     * for LLVM, and moves to {@code llvm} if it keeps being used. It never picks a GPU.
     */
    public static Engine auto() {
        return new Engine(new Choice.Auto());
    }

    /** Returns an engine that runs on one of {@link #backendNames} or fails; the name {@code auto} gives {@link #auto}. */
    public static Engine named(String name) {
        return name.equals(AUTO) ? auto() : new Engine(new Choice.Named(name));
    }

    /** For backend authors: returns an engine that runs on this backend. Its compiled programs are never cached. */
    public static Engine of(Backend backend) {
        return new Engine(new Choice.Given(Objects.requireNonNull(backend, "backend")));
    }

    /** Returns the names of the installed backends, sorted. {@link #describe} tells whether one works here. */
    public static List<String> backendNames() {
        return List.copyOf(Backends.installed().keySet());
    }

    /**
     * Returns this engine with a limit on the threads that compute one frame, the caller's included. The default is the
     * number of processors. The others come from one pool of daemon threads that all filters share.
     *
     * @throws IllegalArgumentException if the count is less than 1
     */
    public Engine withThreads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("the number of threads is at least 1, not " + count);
        }
        return new Engine(choice, options, count, listener);
    }

    /** Returns this engine with an option of its backend, such as {@code device}. Backends ignore unknown names. */
    public Engine withOption(String name, String value) {
        return new Engine(choice, Maps.with(options, name, value), threads, listener);
    }

    /**
     * Returns this engine with another listener for warnings; by default they go to the {@link System.Logger} named
     * {@code dev.pixexpr}. It is called once for each, on the thread that compiles or applies the filter.
     */
    public Engine withWarnings(Consumer<? super Diagnostic> other) {
        return new Engine(choice, options, threads, Objects.requireNonNull(other, "listener"));
    }

    /**
     * Loads the backend and returns lines that say what it runs on. For {@link #auto} that is the backend that a long job
     * would get.
     *
     * @throws BackendFailureException if it does not work here
     */
    public List<String> describe() {
        return switch (choice) {
            case Choice.Auto() -> {
                try {
                    yield describe(installed(AutoCode.NATIVE));
                } catch (BackendFailureException _) {
                    yield describe(installed(AutoCode.PORTABLE));
                }
            }
            case Choice.Named(String name) -> describe(installed(name));
            case Choice.Given(Backend backend) -> describe(backend);
        };
    }

    /**
     * Compiles a filter. The code of recent filters is kept, so compiling an equal description again is quick.
     *
     * @throws CompileException if a program or the description is wrong
     * @throws BackendFailureException if the backend that was asked for does not work here
     * @throws DeclinedException if it does not run this kind of program
     */
    public Filter compile(FilterSpec spec) {
        Translation translation = Translation.of(spec);
        translation.warnings().forEach(listener);
        Code code = switch (choice) {
            case Choice.Auto() ->
                new AutoCode(
                        name -> cached(installed(name), spec, translation),
                        WorkEstimate.isSmall(translation.program()),
                        listener);
            case Choice.Named(String name) -> cached(installed(name), spec, translation);
            case Choice.Given(Backend backend) -> BackendCode.compile(backend, translation.program(), options);
        };
        return new Filter(spec, translation, code, WorkerPool.workers(threads), listener);
    }

    private Code cached(Backend backend, FilterSpec spec, Translation translation) {
        return CodeCache.SHARED.acquire(
                CodeCache.key(spec, backend.name(), options),
                () -> BackendCode.compile(backend, translation.program(), options));
    }

    private List<String> describe(Backend backend) {
        try {
            return backend.describe(options);
        } catch (BackendException | LinkageError e) {
            throw BackendCode.failure(backend, e);
        }
    }

    private static Backend installed(String name) {
        Backend backend = Backends.installed().get(name);
        if (backend == null) {
            throw new BackendFailureException(
                    "the backend `" + name + "` is not installed; there are " + String.join(", ", backendNames()),
                    null);
        }
        return backend;
    }

    private static void log(Diagnostic warning) {
        System.getLogger("dev.pixexpr").log(System.Logger.Level.WARNING, warning.report());
    }
}
