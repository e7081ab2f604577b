package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.FolderJob;
import dev.pixexpr.job.folder.Host;
import dev.pixexpr.job.folder.Storage;
import dev.pixexpr.job.folder.Summary;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import java.io.IOException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** Spark and its file systems. It starts when a file is first looked at, so a mistake in the options costs no executor. */
public final class Cluster implements AutoCloseable {
    private final SparkConf settings;
    private final HadoopStorage storage =
            new HadoopStorage(() -> new Places(context().hadoopConfiguration()));
    private @Nullable SparkContext context;

    /** Takes Spark's settings, and adds those that the job needs. */
    public Cluster(SparkConf settings) {
        this.settings = settings.setIfMissing("spark.app.name", "pixexpr")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                // The limit is on the sum of all results, but the driver holds one at a time.
                .setIfMissing("spark.driver.maxResultSize", "0")
                // An object store replaces a file in two steps, which two tasks must not take at once.
                .set("spark.speculation", "false");
    }

    /** Returns the files that it reaches. */
    public Storage storage() {
        return storage;
    }

    /** Runs a job that has been planned on {@link #storage}. */
    public Summary run(FolderJob job, String backend, Host host) throws IOException {
        // YARN starts a driver again that has ended with status 1, as after one damaged file.
        if (context().applicationAttemptId().exists(attempt -> !attempt.equals("1"))) {
            throw new Refusal(
                    "the driver has been started again, and would run files twice",
                    new Remedy.Other("see the log of its first attempt"));
        }
        return new ClusterRun(context(), storage, job, backend, host).run();
    }

    private synchronized SparkContext context() {
        if (context == null) {
            context = SparkContext.getOrCreate(settings);
        }
        return context;
    }

    @Override
    public synchronized void close() {
        if (context != null) {
            context.stop();
        }
    }
}
