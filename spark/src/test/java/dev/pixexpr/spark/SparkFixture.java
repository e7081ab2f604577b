package dev.pixexpr.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.cli.Hosted;
import dev.pixexpr.job.folder.FolderRun;
import dev.pixexpr.job.folder.Storage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;

/** Pictures in a folder of the test's own, Spark in this process, and the folder command to compare it with. */
abstract class SparkFixture {
    static final String LOGGING = "log4j2.configurationFile";
    static final Path ROOT = Path.of(System.getProperty("pixexpr.root"));

    @TempDir
    Path folder;

    record Outcome(int status, String out, String err) {}

    /** It serves all tests, and ends with the process. A task is tried twice. */
    static SparkSession spark() {
        System.setProperty(LOGGING, ROOT.resolve("spark/log4j2.properties").toString());
        return SparkSession.builder()
                .master("local[2,2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.catalog.pixexpr", Functions.class.getName())
                .config("spark.hadoop.fs.store.impl", StoreFileSystem.class.getName())
                .getOrCreate();
    }

    /** Returns a process like this one. */
    static ProcessBuilder java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-D" + LOGGING + "=" + ROOT.resolve("spark/log4j2.properties")));
        for (String name : List.of("pixexpr.root", "pixexpr.llvm.bundled", "java.io.tmpdir", "java.class.path")) {
            command.add("-D" + name + "=" + System.getProperty(name));
        }
        command.add(main.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        return process;
    }

    /** Writes noise, as the kind of file that the name says. */
    void picture(String name, int width, int height, int type) throws IOException {
        BufferedImage image = new BufferedImage(width, height, type);
        int[] colours =
                new Random(width * 1000L + height).ints((long) width * height).toArray();
        image.setRGB(0, 0, width, height, colours, 0, width);
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, name.substring(name.lastIndexOf('.') + 1), bytes))
                .isTrue();
        Files.write(file, bytes.toByteArray());
    }

    /** Writes PNG, JPEG and TIFF of several sizes and formats, some in a subfolder, as 0.png, sub/1.jpg, 2.tif ... */
    void pictures(String parent, int count) throws IOException {
        for (int index = 0; index < count; index++) {
            picture(
                    parent + (index % 2 == 0 ? "/" : "/sub/") + index + "."
                            + List.of("png", "jpg", "tif").get(index % 3),
                    20 + index % 5,
                    12,
                    index % 4 == 0 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
        }
    }

    /** Returns a digest of each file. Hidden files and folders count. */
    Map<String, String> tree(String name) throws IOException {
        Path root = folder.resolve(name);
        Map<String, String> tree = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toList()) {
                if (!Files.isDirectory(file)) {
                    tree.put(root.relativize(file).toString(), digest(Files.readAllBytes(file)));
                } else if (file.toString().contains(".pixexpr")) {
                    tree.put(root.relativize(file).toString(), "a hidden folder");
                }
            }
        }
        return tree;
    }

    static String digest(byte[] bytes) {
        return UUID.nameUUIDFromBytes(bytes).toString();
    }

    /** Splits at blanks, puts a folder for {@code ~}, and adds the program. */
    static String[] arguments(String line, String home, String program) {
        return Stream.concat(Stream.of(line.split(" ")).map(word -> word.replace("~", home)), Stream.of("-e", program))
                .toArray(String[]::new);
    }

    Outcome run(Storage storage, Hosted.Runner runner, String line, String home, String program) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Hosted.run(storage, runner, out, err, false, arguments(line, home, program));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8).replace(home, "~"));
    }

    /** Runs the folder command, on the reference. */
    Outcome folderCommand(String line, String program) {
        return run(
                Storage.local(),
                (job, _, host) -> new FolderRun(job, Engine.named("reference"), 1, host).run(),
                line,
                folder.toString(),
                program);
    }
}
