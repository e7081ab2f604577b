package dev.pixexpr.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.Engine;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.job.FileJob;
import dev.pixexpr.job.FrameRange;
import dev.pixexpr.job.InputSpec;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.EachFile;
import dev.pixexpr.job.folder.FolderJob;
import dev.pixexpr.job.folder.FolderPlan;
import dev.pixexpr.job.folder.FolderRun;
import dev.pixexpr.job.folder.Host;
import dev.pixexpr.job.folder.Storage;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.files.WriteOptions;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code run} over folders and patterns. */
class FolderTest extends CommandLineFixture {
    /** Writes a gray TIFF of one pixel. */
    private void picture(String name, int sample) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        new TiffFile("uint8", 1, 1, 1).write(folder.resolve(name), new byte[] {(byte) sample});
    }

    private Outcome run(String options, String... programs) {
        return pixexpr("run --backend reference " + options, programs);
    }

    private int sample(String name) {
        String clip = run("-i ~/" + name + " -o -", "x").ok().out();
        return clip.charAt(clip.length() - 1);
    }

    /** Hidden ones too. */
    private List<String> tree(String name) throws IOException {
        Path root = folder.resolve(name);
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(
                            file -> !Files.isDirectory(file) || file.toString().contains(".pixexpr"))
                    .map(file -> root.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void eachFileComesOutAsItDoesByItselfAndADamagedOneIsNamed() throws IOException {
        List<String> names = new ArrayList<>();
        Files.createDirectories(folder.resolve("in/deep/er"));
        for (String kind : List.of(
                "png GRAY16", "png RGB24", "JPG RGB24", "jpeg GRAY8", "tif RGBS", "tiff GRAY12", "y4m YUV420P8")) {
            for (String place : List.of("", "deep/er/")) {
                String[] parts = kind.split(" ", -1);
                names.add(place + names.size() + "." + parts[0]);
                String size =
                        (10 + 2 * names.size()) + "x" + (40 - 2 * names.size()) + (parts[0].equals("y4m") ? ":3" : "");
                run("-i blank:" + parts[1] + ":" + size + " -o ~/in/" + names.getLast(), "X Y * N +")
                        .ok();
            }
        }
        write("in/deep/damaged.png", read("in/0.png").substring(0, 60));
        write("in/notes.txt", "no picture");
        write("in/._0.png", "no picture");
        String program = "x[1,0] 16 - 1.2 *";
        Outcome outcome = pixexpr("run -i ~/in -o ~/out/ --threads 3", program);
        outcome.fails(1, "cannot read ~/in/deep/damaged.png: it is truncated", "14 done, 1 failed, 2 left alone");
        assertThat(tree("out")).containsExactlyInAnyOrderElementsOf(names);
        for (String name : names) {
            String alone = "alone" + name.substring(name.indexOf('.'));
            run("--overwrite -i ~/in/" + name + " -o ~/" + alone, program).ok();
            assertThat(folder.resolve("out/" + name)).hasSameBinaryContentAs(folder.resolve(alone));
        }
    }

    @Test
    void aPatternChoosesFilesInAnyCase() throws IOException {
        for (String name : List.of("a.tif", "B.TIF", "c.png", "sub/d.tif")) {
            picture("in/" + name, 1);
        }
        run("-i ~/in/*.tif -o ~/top", "x").ok();
        assertThat(tree("top")).containsExactly("B.TIF", "a.tif");
        run("-i ~/in/**/{a,d}.* -o ~/all/ --extension .png", "x").ok();
        assertThat(tree("all")).containsExactly("a.png", "sub/d.png");
        assertThat(read("all/a.png")).startsWith("\u0089PNG");
        run("-i ~/in/a.tif -o ~/one/", "x").ok();
        assertThat(tree("one")).containsExactly("a.tif");
        run("-i ~/in/*.jpg -o ~/none/", "x").fails(1, "no picture");
    }

    @Test
    void furtherInputsAreOneFileOrPairedByName() throws IOException {
        picture("in/a.tif", 1);
        picture("in/sub/b.tif", 2);
        picture("in/lonely.tif", 3);
        picture("in/masks/a.tif", 10);
        picture("in/masks/sub/b.png", 20);
        picture("all.tif", 100);
        run("-i ~/in -i ~/in/masks -i ~/all.tif -o ~/out/", "x y + z +")
                .fails(1, "~/in/lonely.tif: ~/in/masks has no file", "2 done, 1 failed");
        assertThat(List.of(sample("out/a.tif"), sample("out/sub/b.tif"))).containsExactly(111, 122);
        assertThat(run("-i ~/in -i ~/absent.tif -o ~/other/", "x").err())
                .contains("absent.tif")
                .hasLineCount(1);
        run("-i ~/in -i - -o ~/other/", "x").fails(2, "pipe");
    }

    @Test
    void whatWouldLoseAFileIsRefusedBeforeAnyWork() throws IOException {
        picture("in/a.tif", 1);
        picture("in/b.tif", 2);
        picture("in/b.png", 3);
        picture("in/in/a.tif", 4);
        run("-i ~/in -o ~/out/ --extension jpg", "x").fails(2, "b.png and b.tif", "b.jpg");
        run("-i ~/in -o ~/in/", "0").fails(2, "exists already", "--resume", "--overwrite");
        run("-i ~/in -o ~/ --overwrite", "0").fails(2, "~/in/a.tif is needed", "in/a.tif");
        run("--input= -o ~/out/", "x").fails(2, "must be a folder");
        run("-i ~/in -o ~/out.png", "x").fails(2, "must be a folder");
        run("-i ~/in/a.tif -o ~/out.png --resume", "x").fails(2, "--resume is for a folder");
        assertThat(run("-i ~/in -o ~/out/", "x y +").err()).containsOnlyOnce("error");
        assertThat(files()).containsExactly("in");
        assertThat(sample("in/a.tif")).isEqualTo(1);
    }

    @Test
    void anOutputInsideTheInputIsNotRead() throws IOException {
        picture("in/a.tif", 1);
        Files.createSymbolicLink(folder.resolve("in/loop"), folder.resolve("in"));
        for (int time = 0; time < 2; time++) {
            run("-i ~/in -o ~/in/../in/out/ --overwrite", "x 1 +").ok();
        }
        assertThat(tree("in/out")).containsExactly("a.tif");
        assertThat(sample("in/out/a.tif")).isEqualTo(2);
    }

    @Test
    void namesAreTakenAsTheyAre() throws IOException {
        picture("in/50%d.tif", 1);
        picture("in/[a].tif", 1);
        Files.copy(folder.resolve("in/[a].tif"), Path.of(URI.create(folder.toUri() + "in/caf%E9.tif")));
        run("-i ~/in -o ~/out/ --extension png", "x").ok();
        assertThat(tree("out")).hasSize(3).contains("50%d.png", "[a].png");
        assertThat(Path.of(URI.create(folder.toUri() + "out/caf%E9.png"))).exists();
    }

    @Test
    void aProgramThatFailsOnOneFileLeavesTheOthersDone() throws IOException {
        picture("in/gray.tif", 1);
        run("-i blank:RGB24:1x1 -o ~/in/colour.png", "7").ok();
        run("-i ~/in -o ~/out/ --format GRAY8", "x^2").fails(1, "~/in/gray.tif:", "1 done, 1 failed");
        assertThat(tree("out")).containsExactly("colour.png");
    }

    @Test
    void aQualityIsForTheJpegsOfAMixedFolder() throws IOException {
        picture("in/a.tif", 1);
        run("-i ~/in -o ~/out/ --quality 10", "x").fails(2, "no output is one");
        run("-i blank:GRAY8:8x8 -o ~/in/b.jpg", "X Y *").ok();
        run("-i ~/in -o ~/out/ --quality 10", "x").ok();
        run("-i ~/in/b.jpg -o ~/alone.jpg --quality 10", "x").ok();
        assertThat(tree("out")).containsExactly("a.tif", "b.jpg");
        assertThat(folder.resolve("out/b.jpg")).hasSameBinaryContentAs(folder.resolve("alone.jpg"));
    }

    @Test
    void aWarningIsGivenOnceAndCounted() throws IOException {
        Files.createDirectories(folder.resolve("in"));
        for (String name : List.of("a", "b", "c")) {
            new PngFile(1, 1, 8, 0).rows("0001").write(folder.resolve("in/" + name + ".png"));
        }
        assertThat(run("-i ~/in -o ~/out/ --extension y4m --format GRAYS", "x").err())
                .contains("3 files in all", "ffmpeg would misread")
                .hasLineCount(2);
    }

    @Test
    void resumingDoesOnlyWhatIsMissing() throws IOException {
        picture("in/a.tif", 1);
        picture("in/b.tif", 2);
        picture("out/a.tif", 77);
        picture("out/.pixexpr-1/deep/b.tif", 0);
        assertThat(run("-i ~/in -o ~/out/ --resume", "x").err()).contains("1 done, 1 done earlier");
        assertThat(tree("out")).containsExactly("a.tif", "b.tif");
        // A table has every row, and still no output is replaced.
        run("-i ~/in -o ~/out/ --resume --props-out ~/table.csv", "x").ok();
        assertThat(read("table.csv")).hasLineCount(3);
        assertThat(List.of(sample("out/a.tif"), sample("out/b.tif"))).containsExactly(77, 2);
    }

    @Test
    void aRunThatReplacesItsInputsResumesWithoutRunningAnyTwice() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            picture("in/" + name + ".tif", 1);
        }
        FileJob job = new FileJob(FilterSpec.postfix("x 1 +"), FrameRange.ALL, true, false, null);
        Location place = Location.named(folder + "/in");
        // The host ends the run after one file, as a kill would.
        Host host = new Host() {
            @Override
            public Staging staging(boolean overwrites) {
                return new Staging(overwrites);
            }

            @Override
            public WritableByteChannel standardOutput() {
                throw new AssertionError();
            }

            @Override
            public Runnable start(int files) {
                return () -> {
                    throw new IllegalStateException("stopped");
                };
            }

            @Override
            public void warn(String warning, List<String> files) {
                throw new AssertionError(warning);
            }

            @Override
            public void diagnose(String report) {
                throw new AssertionError(report);
            }

            @Override
            public void failed(String file, Throwable failure) {
                throw new AssertionError(failure);
            }
        };
        FolderRun stopped = new FolderRun(
                new FolderJob(
                        new FolderPlan(Storage.local(), List.of(place.name()), List.of(OutputSpec.of(place)), null),
                        new EachFile(job, List.of(InputSpec.of(place)), WriteOptions.DEFAULT, true),
                        Location.named(folder + "/table.csv"),
                        true,
                        false),
                Engine.named("reference"),
                1,
                host);
        assertThatThrownBy(stopped::run).hasMessage("stopped");
        // The next file is noted but not yet in place, and the line after it is torn.
        Path next = folder.resolve("in/b.tif");
        Files.writeString(
                folder.resolve("in/.pixexpr-journal"),
                "{\"name\":\"b.tif\",\"stamps\":[\"" + Files.size(next) + " " + Files.getLastModifiedTime(next)
                        + "\"],\"rows\":[]}\n{\"name\":\"c.",
                StandardOpenOption.APPEND);

        String line = "-i ~/in -o ~/in --overwrite --stats --props-out ~/table.csv";
        run(line, "x 1 +").fails(2, "run twice", "--resume");
        assertThat(run(line + " --resume", "x 1 +").err()).contains("2 done, 1 done earlier");
        run(line + " --resume", "x 1 +").fails(2, "none to resume");
        assertThat(tree("in")).containsExactly("a.tif", "b.tif", "c.tif");
        assertThat(List.of(sample("in/a.tif"), sample("in/b.tif"), sample("in/c.tif")))
                .containsOnly(2);
        assertThat(read("table.csv").lines().skip(1)).hasSize(3).allMatch(row -> row.contains(",2,2,"));
    }

    @Test
    void aTableHasARowForEachFileAndFrameAndNoFormula() throws IOException {
        picture("in/=1+1.tif", 1);
        picture("in/a;=\"b\".tif", 2);
        write("in/clip.y4m", clip("\3", "\4"));
        write("in/damaged.png", "?");
        run("-i ~/in --per-frame --prop x.Note=@here --props-out ~/table.CSV", "0 0 0 x^0[] - Minus$i")
                .fails(1, "damaged.png");
        assertThat(read("table.CSV").lines().map(row -> row.replaceAll("(Note|here\").*", "$1")))
                .containsExactly(
                        "file,frame,Minus,Note",
                        "\"'=1+1.tif\",0,-1,\"'@here\"",
                        "\"a;=\"\"b\"\".tif\",0,-2,\"'@here\"",
                        "\"clip.y4m\",0,-3,\"'@here\"",
                        "\"clip.y4m\",1,-4,\"'@here\"");
        assertThat(files()).containsExactly("in", "table.CSV");
        run("-i ~/in --props-out ~/table.CSV", "x").fails(1, "exists already");
        assertThat(run("-i ~/in/=* --props-out -", "x").ok().out())
                .isEqualTo("{\"file\":\"=1+1.tif\",\"frame\":0,\"properties\":{\"_ColorRange\":0}}\n");
    }

    @Test
    void oneClipHasATableToo() throws IOException {
        run("-i blank:GRAY8:1x1:3 --frames 1: --per-frame --props-out ~/table.csv", "N 5 * Position$i")
                .ok();
        assertThat(read("table.csv").lines())
                .containsExactly("file,frame,Position", "\"blank:GRAY8:1x1:3\",1,5", "\"blank:GRAY8:1x1:3\",2,10");
    }
}
