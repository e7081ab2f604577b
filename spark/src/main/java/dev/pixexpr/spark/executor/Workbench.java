package dev.pixexpr.spark.executor;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.cli.Hosted;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.EachFile;
import dev.pixexpr.job.folder.Row;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.TaskContext;

/** Runs one file on an executor. Its inputs and outputs are temporary files, since ffmpeg needs to seek. */
public final class Workbench implements AutoCloseable {
    static {
        // Each file gets a filter of its own, and none lives long enough for `auto` to move it to LLVM.
        var _ = System.getProperties().putIfAbsent("pixexpr.auto.native", "true");
    }

    private final Staging staging = new Staging(false);
    private final Path folder;
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private final Set<String> diagnostics = new LinkedHashSet<>();
    private int files;

    /** Makes a temporary folder. */
    public Workbench() throws IOException {
        folder = staging.scratch();
    }

    /** Returns a place for a file of some kind, which messages call by that name. */
    public Location file(String name, String extension) {
        return new Location(name, folder.resolve(files++ + "." + extension));
    }

    /** Runs the file on this thread, as the other cores have tasks of their own. The outputs are then complete. */
    public List<Row> run(EachFile each, String backend, String name, List<Location> sources, List<OutputSpec> outputs)
            throws IOException {
        Engine engine = Engine.named(backend).withThreads(1).withWarnings(this::note);
        List<Row> rows = each.run(name, sources, outputs, staging, engine, warnings::add);
        staging.commit();
        return rows;
    }

    private synchronized void note(Diagnostic diagnostic) {
        diagnostics.add(diagnostic.report());
    }

    /** Returns what has been said of the files. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Returns what the compiler has said. */
    public synchronized List<String> diagnostics() {
        return List.copyOf(diagnostics);
    }

    /** Returns why a file has failed, or fails the task if the file is not to blame. */
    public static String blame(Throwable failure) throws InterruptedIOException {
        checkRunning();
        if (failure instanceof BackendFailureException e) {
            throw e;
        }
        return failure instanceof OutOfMemoryError
                ? "out of memory; to allow more, raise spark.executor.memory"
                : Hosted.describe(failure);
    }

    /** Fails if the task or its executor is being stopped, which makes sound files fail. */
    public static void checkRunning() throws InterruptedIOException {
        TaskContext task = TaskContext.get();
        if (Thread.currentThread().isInterrupted()
                || (task != null && task.isInterrupted())
                || ShutdownHookManager.get().isShutdownInProgress()) {
            throw new InterruptedIOException("the task is being stopped");
        }
    }

    @Override
    public void close() {
        staging.close();
    }
}
