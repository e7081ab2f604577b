package dev.pixexpr.spark;

import dev.pixexpr.cli.Hosted;
import dev.pixexpr.spark.folder.Cluster;
import java.io.Console;
import org.apache.spark.SparkConf;

/** The job for {@code spark-submit}. It takes the options of {@code pixexpr run} for a folder. */
public final class Main {
    private Main() {}

    /** Runs the job, and exits with the status that the folder command would have. */
    public static void main(String[] args) {
        int status;
        try (Cluster cluster = new Cluster(new SparkConf())) {
            status = Hosted.run(cluster.storage(), cluster::run, System.out, System.err, isWatched(), args);
        }
        // On YARN, a driver that exits by itself counts as failed even with status 0.
        if (status != 0) {
            System.exit(status);
        }
    }

    private static boolean isWatched() {
        return System.console() instanceof Console console && console.isTerminal();
    }
}
