package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Scenario;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Compares backends with an oracle over a sequence of trials on several threads, and hands the results out in order, so
 * that they do not depend on the number of threads. A backend that hangs is reported and not waited for.
 */
public final class Campaign implements AutoCloseable {
    private static final int AHEAD_PER_THREAD = 8;

    /**
     * A backend that is held to the oracle.
     *
     * @param tested runs a scenario on it
     * @param coverage counts what fires there
     */
    public record Entrant(Function<Scenario, Outcome> tested, Coverage coverage) {}

    /**
     * What came of a trial on one backend.
     *
     * @param trial the program
     * @param entrant the backend
     * @param comparison the outcomes
     * @param hung whether the backend gave no answer in time
     */
    public record Result(Trial trial, Entrant entrant, Comparison comparison, boolean hung) {}

    private record Pending(Trial trial, Entrant entrant, Future<Comparison> comparison) {}

    private final Function<Scenario, Outcome> trusted;
    private final List<Entrant> entrants;
    private final Supplier<Trial> trials;
    private final int ahead;
    private final Duration patience;
    private final ExecutorService pool;
    private final Deque<Pending> pending = new ArrayDeque<>();

    /**
     * Prepares a campaign. With one thread, a trial is not drawn until the one before it is done.
     *
     * @param trusted says what is right, once for all the entrants
     * @param patience how long to wait for one comparison, and for one reduction
     */
    public Campaign(
            Function<Scenario, Outcome> trusted,
            List<Entrant> entrants,
            Supplier<Trial> trials,
            int threads,
            Duration patience) {
        this.trusted = trusted;
        this.entrants = List.copyOf(entrants);
        this.trials = trials;
        this.patience = patience;
        ahead = threads == 1 ? 1 : threads * AHEAD_PER_THREAD;
        pool = Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().daemon().name("pixexpr-fuzz-", 0).factory());
    }

    /**
     * Returns the next result: that of each entrant for one trial, and then for the next. After one that has hung, a
     * thread may be lost for good.
     */
    public Result next() {
        while (pending.size() < ahead) {
            Trial trial = trials.get();
            Function<Scenario, Outcome> once = remembering(trusted);
            for (Entrant entrant : entrants) {
                Oracle oracle = new Oracle(once, entrant.tested());
                pending.add(new Pending(
                        trial, entrant, pool.submit(() -> entrant.coverage().watch(oracle, trial.scenario()))));
            }
        }
        Pending first = pending.remove();
        Trial trial = first.trial();
        Optional<Comparison> comparison = await(first.comparison());
        return new Result(trial, first.entrant(), comparison.orElseGet(() -> silence(trial)), comparison.isEmpty());
    }

    /** Returns the smallest form of a failure that is found in time. */
    public Comparison reduce(Result failure) {
        Reducer reducer = new Reducer(new Oracle(trusted, failure.entrant().tested()), failure.comparison());
        if (!failure.hung()) {
            Trial trial = failure.trial();
            var _ = await(pool.submit(() -> reducer.reduce(trial.generator(), trial.choices()), reducer));
        }
        return reducer.best();
    }

    /** Drops the trials that have not started, and gives those that have a moment to end. */
    @Override
    public void close() {
        pending.forEach(each -> each.comparison().cancel(false));
        pool.shutdown();
        try {
            var _ = pool.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static Function<Scenario, Outcome> remembering(Function<Scenario, Outcome> run) {
        Map<Scenario, Outcome> known = Collections.synchronizedMap(new IdentityHashMap<>(1));
        return scenario -> known.computeIfAbsent(scenario, run);
    }

    private Comparison silence(Trial trial) {
        Outcome none = new Outcome.Broken("no answer within " + patience.toSeconds() + " s");
        // The front end serves both sides, so the reference may be the one that hangs.
        ExecutorService spare =
                Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
        Future<Outcome> expected = spare.submit(() -> trusted.apply(trial.scenario()));
        spare.shutdown();
        return Comparison.of(trial.scenario(), await(expected).orElse(none), none);
    }

    private <T> Optional<T> await(Future<T> work) {
        try {
            return Optional.of(work.get(patience.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException _) {
            work.cancel(true);
            return Optional.empty();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the campaign was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e.getCause());
        }
    }
}
