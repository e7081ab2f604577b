package dev.pixexpr.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.spark.StoreFileSystem.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.deploy.SparkSubmit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The job as {@code spark-submit} starts it, with a driver and two executors that are processes. */
class ExecutorProcessesTest extends SparkFixture {
    private static final String PROGRAM = "x[1,0] x + 2 / 16 - 1.2 *";

    /** The outputs replace the inputs, so a file that was run twice would show. */
    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void theBytesAreTheFolderCommandsThoughAnExecutorIsKilled() throws IOException, InterruptedException {
        pictures("in", 60);
        assertThat(folderCommand("-i ~/in -o ~/expected/ --stats --props-out ~/expected/t.csv", PROGRAM)
                        .status())
                .isZero();
        // In the middle of the fourth of nine batches, some of whose outputs are then in place.
        Path trap = StoreFileSystem.trap(folder.resolve("in/52.jpg"), Fault.HANGS);
        Path log = folder.resolve("log");
        Process driver = submit("-i ~/in -o ~/in --overwrite --stats --props-out ~/in/t.csv --backend llvm")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            while (driver.isAlive() && !Files.readString(trap).endsWith("\n")) {
                Thread.sleep(50);
            }
            assertThat(driver.isAlive()).as(Files.readString(log)).isTrue();
            long trapped = Long.parseLong(Files.readString(trap).strip());
            Files.delete(trap);
            assertThat(driver.children().toList())
                    .hasSizeGreaterThanOrEqualTo(2)
                    .filteredOn(executor -> executor.pid() == trapped)
                    .singleElement()
                    .matches(ProcessHandle::destroyForcibly);
            assertThat(driver.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }
        assertThat(Files.readString(log)).contains("Lost executor");
        assertThat(tree("in")).hasSize(61).isEqualTo(tree("expected"));
    }

    private ProcessBuilder submit(String line) {
        List<String> words = new ArrayList<>(List.of(
                "--master=" + TwoExecutors.MASTER,
                "--conf=spark.ui.enabled=false",
                "--conf=spark.driver.host=127.0.0.1",
                "--conf=spark.local.dir=" + folder,
                "--conf=spark.hadoop.fs.store.impl=" + StoreFileSystem.class.getName(),
                "--class=" + Main.class.getName(),
                // The classes are on the class path already.
                "spark-internal"));
        words.addAll(List.of(arguments(line, "store:" + folder, PROGRAM)));
        return java(SparkSubmit.class, words.toArray(String[]::new));
    }
}
