package dev.pixexpr.glsl;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps the process from exiting under a compiler or a driver. Exiting destroys their static data, and one that is
 * still at work then crashes: an ordinary Ctrl-C would end in a fatal error of the JVM.
 */
final class ExitGuard {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final ReadWriteLock WORK = new ReentrantReadWriteLock();

    private static volatile boolean exiting;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(ExitGuard::awaitIdle, "pixexpr-glsl-exit"));
        } catch (IllegalStateException _) {
            // The caller is a shutdown hook, which the JVM waits for anyway.
        }
    }

    private ExitGuard() {}

    /**
     * Runs native work that the JVM's exit waits for.
     *
     * @throws CancellationException if the JVM is already exiting
     */
    static void run(Runnable work) {
        WORK.readLock().lock();
        try {
            if (exiting) {
                throw new CancellationException("the JVM is exiting");
            }
            work.run();
        } finally {
            WORK.readLock().unlock();
        }
    }

    static boolean isExiting() {
        return exiting;
    }

    private static void awaitIdle() {
        exiting = true;
        try {
            if (WORK.writeLock().tryLock(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                WORK.writeLock().unlock();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
