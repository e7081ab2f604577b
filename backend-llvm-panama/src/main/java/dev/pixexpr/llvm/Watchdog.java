package dev.pixexpr.llvm;

import dev.pixexpr.backend.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Tells native code, which cannot see an interrupt, that its job is cancelled. Its thread lives only while needed. */
final class Watchdog {
    private static final Duration PERIOD = Duration.ofMillis(50);

    /** What stops each running call, and its job. It is also the lock. */
    private static final Map<Runnable, Job> WATCHED = new HashMap<>();

    private static boolean patrolling;

    private Watchdog() {}

    /** Makes a call. If its job is cancelled meanwhile, {@code stop} runs on another thread, but never afterwards. */
    static <T> T watch(Job job, Runnable stop, Supplier<T> call) {
        try {
            synchronized (WATCHED) {
                WATCHED.put(stop, job);
                if (!patrolling) {
                    Thread.ofPlatform().daemon().name("pixexpr-watchdog").start(Watchdog::patrol);
                    patrolling = true;
                }
            }
            return call.get();
        } finally {
            synchronized (WATCHED) {
                WATCHED.remove(stop);
            }
        }
    }

    private static void patrol() {
        while (true) {
            LockSupport.parkNanos(PERIOD.toNanos());
            synchronized (WATCHED) {
                if (WATCHED.isEmpty()) {
                    patrolling = false;
                    return;
                }
                WATCHED.forEach((stop, job) -> {
                    if (job.isCancelled()) {
                        stop.run();
                    }
                });
            }
        }
    }
}
