package dev.pixexpr.spark;

import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.spark.StoreFileSystem.Fault;
import dev.pixexpr.spark.folder.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job, with its tasks in this process. */
class JobTest extends SparkFixture {
    private static final String PROGRAM = "x[1,0] x + 2 / 9 +";

    private Outcome job(String scheme, String line, String program) {
        // Closing it would stop the Spark that all tests share.
        Cluster cluster = new Cluster(spark().sparkContext().getConf());
        return run(cluster.storage(), cluster::run, line, scheme + folder, program);
    }

    /** Expects the job to write and say what the folder command does. */
    private Outcome assertAsFolderCommand(String scheme, String line, String program) throws IOException {
        Outcome expected = folderCommand(line.replace("OUT", "expected"), program);
        Outcome outcome = job(scheme, line.replace("OUT", "out"), program);
        assertThat(outcome.err().lines())
                .containsExactlyInAnyOrderElementsOf(
                        expected.err().replace("~/expected", "~/out").lines().toList());
        assertThat(outcome.status()).isEqualTo(expected.status());
        assertThat(tree("out")).isNotEmpty().isEqualTo(tree("expected"));
        return outcome;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "store:"})
    void itDoesWhatTheFolderCommandDoes(String scheme) throws IOException {
        pictures("in", 6);
        for (String name : new String[] {"=1+1.png", "a:b %20#?[1].png", "_under.png", ".dot.png"}) {
            picture("in/" + name, 20, 12, TYPE_BYTE_GRAY);
        }
        Files.writeString(folder.resolve("in/clip.y4m"), "YUV4MPEG2 W1 H1 F25:1 Ip A0:0 Cmono\nFRAME\naFRAME\nb");
        Files.writeString(folder.resolve("in/sub/damaged.png"), "");
        Files.writeString(folder.resolve("in/notes.txt"), "no picture");
        Outcome outcome = assertAsFolderCommand(scheme, "-i ~/in -o ~/OUT/ --stats --props-out ~/OUT/t.csv", PROGRAM);
        assertThat(outcome.err()).contains("~/in/sub/damaged.png", "11 done, 1 failed, 1 left alone");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(Files.readString(folder.resolve("out/t.csv"))).hasLineCount(13);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "store:"})
    void patternsPartnersAndSeveralOutputsWork(String scheme) throws IOException {
        for (String name :
                new String[] {"a.png", "sub/B.PNG", "lonely.png", "c.tif", "masks/a.tif", "masks/sub/B.png"}) {
            picture("in/" + name, 20, 12, TYPE_BYTE_GRAY);
        }
        picture("all.png", 20, 12, TYPE_BYTE_GRAY);
        Outcome outcome = assertAsFolderCommand(
                scheme,
                "-i ~/in/**/*.png -i ~/in/masks -i ~/all.png -i blank:GRAY8:20x12 -o sum=~/OUT/s/ -o less=~/OUT/l/ --extension tif",
                "--- sum: output\nx y + z + a + 4 /\n--- less: output\nx y 2 / -");
        assertThat(outcome.err()).contains("~/in/lonely.png: ~/in/masks has no file", "2 done, 1 failed");
        assertThat(tree("out")).containsOnlyKeys("s/a.tif", "s/sub/B.tif", "l/a.tif", "l/sub/B.tif");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "store:"})
    void whatWouldLoseAFileIsRefusedBeforeAnyWork(String scheme) throws IOException {
        for (String name : new String[] {"a.png", "a.tif", "in/a.png"}) {
            picture("in/" + name, 20, 12, TYPE_BYTE_GRAY);
        }
        Map<String, String> before = tree("");
        Map.of(
                        "-i ~/in -o ~/out/ --extension jpg", "a.png and a.tif would both",
                        "-i ~/in -o ~/in/", "exists already",
                        "-i ~/in -o ~/ --overwrite", "~/in/a.png is needed for a.png",
                        "-i ~/in -o ~/in --overwrite --resume", "none to resume",
                        "-i ~/in -o ~/out.png", "must be a folder",
                        "-i ~/absent -o ~/out/", "is none",
                        "-i ~/in -i raw:GRAY8:1x1:~/in/a.png -o ~/out/", "cannot be read")
                .forEach((line, words) -> {
                    Outcome outcome = job(scheme, line, "x");
                    assertThat(outcome.err()).contains(words);
                    assertThat(outcome.status()).as(line).isEqualTo(2);
                });
        assertThat(job(scheme, "-i ~/in -o ~/out/", "x +").err()).containsOnlyOnce("error");
        assertThat(job(scheme, "-i ~/in --props-out ~/in/a.tif", "x").err()).contains("exists already");
        assertThat(tree("")).isEqualTo(before);
    }

    @Test
    void linksAndAnOutputInsideTheInputAreNotReadTwice() throws IOException {
        picture("in/a.png", 20, 12, TYPE_BYTE_GRAY);
        Files.createSymbolicLink(folder.resolve("in/loop"), folder.resolve("in"));
        for (int time = 0; time < 2; time++) {
            assertThat(job("", "-i ~/in -o ~/in/loop/out/ --overwrite", PROGRAM))
                    .isEqualTo(new Outcome(0, "", ""));
        }
        assertThat(tree("in/out")).containsOnlyKeys("a.png");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "store:"})
    void aFileThatIsReplacedKeepsItsPermissions(String scheme) throws IOException {
        picture("in/a.png", 20, 12, TYPE_BYTE_GRAY);
        Path file =
                Files.setPosixFilePermissions(folder.resolve("in/a.png"), PosixFilePermissions.fromString("rw-------"));
        assertThat(job(scheme, "-i ~/in -o ~/in --overwrite", PROGRAM).status()).isZero();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void resumingDoesOnlyWhatIsMissing() throws IOException {
        pictures("in", 3);
        picture("out/0.png", 1, 1, TYPE_BYTE_GRAY);
        picture("expected/0.png", 1, 1, TYPE_BYTE_GRAY);
        assertThat(assertAsFolderCommand("store:", "-i ~/in -o ~/OUT/ --resume", PROGRAM)
                        .err())
                .contains("2 done, 1 done earlier");
        assertThat(job("store:", "-i ~/in --stats --props-out -", PROGRAM).out())
                .hasLineCount(3)
                .isEqualTo(
                        folderCommand("-i ~/in --stats --props-out -", PROGRAM).out());
    }

    @Test
    void aTaskThatIsTriedAgainRunsNoFileTwice() throws IOException {
        pictures("in", 24);
        assertThat(folderCommand("-i ~/in -o ~/expected/", PROGRAM).status()).isZero();
        // Before any output of a batch is in place, and when a file has been deleted to make room for its output.
        StoreFileSystem.trap(folder.resolve("in/" + StoreFileSystem.RECEIPT), Fault.FAILS_ONCE);
        StoreFileSystem.trap(folder.resolve("in/sub/5.tif"), Fault.FAILS_ONCE);
        assertThat(job("store:", "-i ~/in -o ~/in --overwrite", PROGRAM)).isEqualTo(new Outcome(0, "", ""));
        assertThat(tree("in")).isEqualTo(tree("expected"));
    }

    @Test
    void aJobThatHasFailedResumesWithoutRunningAnyFileTwice() throws IOException, InterruptedException {
        pictures("in", 24);
        var _ = folderCommand("-i ~/in -o ~/expected/ --stats --props-out ~/expected/t.csv", PROGRAM);
        Path trap = StoreFileSystem.trap(folder.resolve("in/4.jpg"), Fault.FAILS);
        String line = "-i ~/in -o ~/in --overwrite --stats --props-out ~/in/t.csv";
        Outcome failed = job("store:", line, PROGRAM);
        assertThat(failed.err()).contains("--resume", "~/in/4.jpg: the store is out of order");
        assertThat(failed.status()).isEqualTo(1);
        // The other tasks would have ended with the job's process.
        while (Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().contains("worker for task"))) {
            Thread.sleep(10);
        }
        Files.delete(trap);

        assertThat(job("store:", line, PROGRAM).err()).contains("run twice");
        assertThat(folderCommand(line + " --resume", PROGRAM).err()).contains("on Spark");
        assertThat(job("store:", line + " --resume", PROGRAM).err()).contains("done earlier");
        assertThat(tree("in")).isEqualTo(tree("expected"));
    }
}
