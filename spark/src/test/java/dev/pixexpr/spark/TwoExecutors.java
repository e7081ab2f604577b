package dev.pixexpr.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.CoarseGrainedExecutorBackend;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * A cluster of two of Spark's executor processes on the loopback interface. Spark's own {@code local-cluster} needs an
 * installation, and starts three web servers that cannot be turned off.
 */
public final class TwoExecutors implements ExternalClusterManager {
    /** {@code spark-submit} lets pass what starts with {@code local}. */
    static final String MASTER = "local-processes";

    /** Is called by Spark. */
    public TwoExecutors() {}

    @Override
    public boolean canCreate(String master) {
        return master.equals(MASTER);
    }

    @Override
    public TaskScheduler createTaskScheduler(SparkContext context, String master) {
        return new TaskSchedulerImpl(context);
    }

    @Override
    public SchedulerBackend createSchedulerBackend(SparkContext context, String master, TaskScheduler scheduler) {
        return new CoarseGrainedSchedulerBackend(
                (TaskSchedulerImpl) scheduler, context.env().rpcEnv()) {
            @Override
            public void start() {
                super.start();
                List.of("1", "2").forEach(id -> startExecutor(id, context));
            }

            @Override
            public boolean isReady() {
                return getExecutorIds().size() == 2;
            }
        };
    }

    @Override
    public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
        ((TaskSchedulerImpl) scheduler).initialize(backend);
    }

    private static void startExecutor(String id, SparkContext context) {
        String driver =
                "spark://CoarseGrainedScheduler@127.0.0.1:" + context.getConf().get("spark.driver.port");
        try {
            var _ = SparkFixture.java(
                            CoarseGrainedExecutorBackend.class,
                            ("--driver-url " + driver + " --executor-id " + id
                                            + " --hostname 127.0.0.1 --cores 1 --app-id test")
                                    .split(" ", -1))
                    .inheritIO()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
