package dev.pixexpr.optimizer.direct;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Interprets a program until that has taken a second, and then compiles it in the background. A job that is still
 * running when the code arrives starts again on that, which is safe because no kernel reads what it writes.
 */
final class Provisional implements Executable {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final int PATIENCE_TICKS = 50;

    private final Executable interpreted;
    private final Supplier<Executable> compiler;
    private final AtomicInteger jobs = new AtomicInteger();
    private volatile @Nullable Executable compiled;

    /** Counts the time while there are jobs, and then compiles. This and the ticks are guarded by {@code this}. */
    private @Nullable Thread watcher;

    private int ticks;

    Provisional(Executable interpreted, Supplier<Executable> compiler) {
        this.interpreted = interpreted;
        this.compiler = compiler;
    }

    @Override
    public void run(Job job) {
        if (compiled == null) {
            jobs.incrementAndGet();
            try {
                watch();
                interpreted.run(job.withCancellation(() -> compiled != null));
                return;
            } catch (CancellationException e) {
                if (compiled == null || job.isCancelled()) {
                    throw e;
                }
            } finally {
                jobs.decrementAndGet();
            }
        }
        if (compiled instanceof Executable code) {
            code.run(job);
        }
    }

    private synchronized void watch() {
        if (watcher == null) {
            watcher = Thread.ofPlatform()
                    .daemon()
                    .name("pixexpr-compiler")
                    .inheritInheritableThreadLocals(false)
                    .start(this::compileInTime);
        }
    }

    private void compileInTime() {
        try {
            do {
                Thread.sleep(TICK);
                if (retires()) {
                    return;
                }
            } while (!isDue());
            compiled = compiler.get();
        } catch (InterruptedException | CancellationException | BackendException | OutOfMemoryError _) {
            // The interpreter goes on serving.
        }
    }

    private synchronized boolean retires() {
        watcher = jobs.get() == 0 ? null : watcher;
        return watcher == null;
    }

    private synchronized boolean isDue() {
        return ++ticks >= PATIENCE_TICKS;
    }

    @Override
    public void trim() {
        interpreted.trim();
        if (compiled instanceof Executable code) {
            code.trim();
        }
    }

    @Override
    public synchronized void close() {
        if (watcher != null) {
            watcher.interrupt();
        }
    }
}
