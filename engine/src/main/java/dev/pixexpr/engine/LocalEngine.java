package dev.pixexpr.engine;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Inspector;
import dev.pixexpr.Losses;
import dev.pixexpr.Outline;
import dev.pixexpr.Reading;
import dev.pixexpr.Spec;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.engine.blueprint.Blueprint;
import dev.pixexpr.engine.blueprint.Inspection;
import dev.pixexpr.engine.blueprint.Resizing;
import dev.pixexpr.engine.blueprint.SpecKey;
import dev.pixexpr.ir.Program;
import dev.pixexpr.optimizer.direct.Effort;
import dev.pixexpr.optimizer.run.SizeSharing;
import dev.pixexpr.tools.Backends;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles filters that run in this process. */
final class LocalEngine implements Engine {

    private final Choice choice;
    private final Map<String, String> options;
    private final int threads;
    private final Consumer<? super Diagnostic> listener;

    sealed interface Choice {
        record Auto() implements Choice {}

        record Named(String name) implements Choice {}

        record Given(Backend backend) implements Choice {}
    }

    LocalEngine(Choice choice) {
        this(choice, Map.of(), Runtime.getRuntime().availableProcessors(), LocalEngine::log);
    }

    private LocalEngine(
            Choice choice, Map<String, String> options, int threads, Consumer<? super Diagnostic> listener) {
        this.choice = choice;
        this.options = options;
        this.threads = threads;
        this.listener = listener;
    }

    @Override
    public Engine withThreads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("the number of threads is at least 1, not " + count);
        }
        return new LocalEngine(choice, options, count, listener);
    }

    @Override
    public Engine withOption(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(options);
        more.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(value, "value"));
        List<Backend> candidates = candidates();
        // That a backend is missing is told when it is needed.
        if (!candidates.isEmpty()) {
            BackendOption.check(more, candidates);
        }
        return new LocalEngine(choice, Collections.unmodifiableMap(more), threads, listener);
    }

    private List<Backend> candidates() {
        return switch (choice) {
            case Choice.Auto() -> Backends.behind(Backends.AUTO);
            case Choice.Named(String backend) -> Backends.behind(backend);
            case Choice.Given(Backend backend) -> List.of(backend);
        };
    }

    @Override
    public Engine withWarnings(Consumer<? super Diagnostic> other) {
        return new LocalEngine(choice, options, threads, Objects.requireNonNull(other, "listener"));
    }

    @Override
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

    @Override
    public Outline check(Spec spec) {
        SpecKey key = SpecKey.of(spec);
        return (resizing(key, false) instanceof Resizing resizing ? resizing.blueprint() : Blueprint.of(key)).outline();
    }

    @Override
    public Filter compile(Spec spec) {
        SpecKey key = SpecKey.of(spec);
        if (resizing(key, true) instanceof Resizing resizing) {
            return compile(spec, resizing.blueprint(), (backend, part) -> resized(backend, key, resizing, part));
        }
        Blueprint blueprint = Blueprint.of(key);
        return choice instanceof Choice.Given
                ? compileUnshared(spec, blueprint)
                : compile(spec, blueprint, (backend, part) -> shared(backend, key, blueprint, part, options));
    }

    /** Returns the description as an instance of a general one, if that is wanted and every candidate runs such. */
    private @Nullable Resizing resizing(SpecKey key, boolean forCode) {
        List<Backend> candidates = candidates();
        String way = options.getOrDefault(SizeSharing.OPTION.name(), "auto");
        boolean eager = way.equalsIgnoreCase("auto");
        boolean wanted = !(choice instanceof Choice.Given)
                && (eager || way.equalsIgnoreCase("first"))
                && !candidates.isEmpty()
                && candidates.stream().allMatch(backend -> backend.ampleWidth() > 0);
        return wanted ? Resizing.of(key, candidates.getFirst().ampleWidth(), eager && forCode) : null;
    }

    @Override
    public Inspector<Reading> inspectPixel(Spec spec, int column, int row) {
        return compile(spec, Inspection.ofPixel(spec, column, row));
    }

    @Override
    public Inspector<Losses> countLosses(Spec spec) {
        return compile(spec, Inspection.ofLosses(spec));
    }

    private <T> Inspector<T> compile(Spec spec, Inspection<T> inspection) {
        return new CompiledInspector<>(inspection, compileUnshared(spec, inspection.blueprint()));
    }

    private Filter compileUnshared(Spec spec, Blueprint blueprint) {
        return compile(
                spec,
                blueprint,
                (backend, part) ->
                        BackendCode.compile(backend, blueprint.program(part), BackendOption.select(options, backend)));
    }

    /** The compiler takes the number of a part. */
    private Filter compile(Spec spec, Blueprint blueprint, BiFunction<Backend, Integer, CompiledCode> compiler) {
        blueprint.outline().warnings().forEach(listener);
        boolean smallWork = AutoCode.startsPortable(blueprint.outline().work());
        List<CompiledCode> codes = new ArrayList<>();
        try {
            while (codes.size() < blueprint.parts().size()) {
                int part = codes.size();
                Function<String, CompiledCode> byName = name -> compiler.apply(installed(name), part);
                codes.add(
                        switch (choice) {
                            case Choice.Auto() -> new AutoCode(byName, smallWork, AutoCode::inBackground, listener);
                            case Choice.Named(String name) -> byName.apply(name);
                            case Choice.Given(Backend backend) -> compiler.apply(backend, part);
                        });
            }
        } catch (RuntimeException | Error e) {
            codes.forEach(CompiledCode::close);
            throw e;
        }
        return new CompiledFilter(spec, blueprint, codes, WorkerPool.workers(threads), listener);
    }

    private static CompiledCode shared(
            Backend backend, SpecKey key, Blueprint blueprint, int part, Map<String, String> options) {
        Map<String, String> own = BackendOption.select(options, backend);
        return CodeCache.SHARED.acquire(
                new CodeCache.Key(key, part, backend.name(), own),
                () -> BackendCode.compile(backend, blueprint.program(part), own));
    }

    /** Both programs are for the backend to take as they are. The instance has a key of its own, as its parts are the general one's. */
    private CompiledCode resized(Backend backend, SpecKey key, Resizing resizing, int part) {
        Map<String, String> own = new HashMap<>(BackendOption.select(options, backend));
        own.put(SizeSharing.OPTION.name(), "exact");
        Program general = resizing.general().program(part);
        Supplier<Executable> specializer =
                () -> backend.compile(resizing.sides().apply(general), own);
        return CodeCache.SHARED.acquire(
                new CodeCache.Key(List.of(resizing.key(), key), part, backend.name(), own),
                () -> new BackendCode(
                        backend.name(),
                        SizeSharing.instance(
                                shared(backend, resizing.key(), resizing.general(), part, own),
                                resizing.sides(),
                                Effort.isQuick(general) ? specializer : null)));
    }

    private List<String> describe(Backend backend) {
        try {
            return backend.describe(BackendOption.select(options, backend));
        } catch (BackendException | LinkageError e) {
            throw BackendCode.failure(backend, e);
        }
    }

    private static Backend installed(String name) {
        Backend backend = Backends.installed().get(name);
        if (backend == null) {
            throw new BackendFailureException(
                    "the backend `" + name + "` is not installed; there are "
                            + String.join(", ", Engine.backendNames()),
                    null);
        }
        return backend;
    }

    private static void log(Diagnostic warning) {
        System.getLogger("dev.pixexpr").log(System.Logger.Level.WARNING, warning.report());
    }
}
