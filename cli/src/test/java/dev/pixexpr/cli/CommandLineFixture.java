package dev.pixexpr.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command line in this process, on files in a folder of the test's own. */
abstract class CommandLineFixture {
    @TempDir
    Path folder;

    record Outcome(int status, byte[] bytes, String err) {
        String out() {
            return new String(bytes, ISO_8859_1);
        }

        /** Expects success, without a word. */
        Outcome ok() {
            assertThat(err).isEmpty();
            assertThat(status).isZero();
            return this;
        }

        Outcome warns(String... words) {
            assertThat(err).contains("warning").contains(words).hasLineCount(1);
            assertThat(status).isZero();
            return this;
        }

        void fails(int expected, String... words) {
            assertThat(err).contains(words).doesNotContain("Exception", "internal error", "\tat ");
            assertThat(status).as(err).isEqualTo(expected);
        }
    }

    /** Splits at blanks, and puts the folder for {@code ~}. Each of the programs follows an {@code -e}. */
    String[] arguments(String line, String... programs) {
        return Stream.concat(
                        Stream.of(line.split(" ")).map(word -> word.replace("~", folder.toString())),
                        Stream.of(programs).flatMap(program -> Stream.of("-e", program)))
                .toArray(String[]::new);
    }

    Outcome pixexpr(String line, String... programs) {
        return piped("", line, programs);
    }

    Outcome piped(String input, String line, String... programs) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                Streams.of(new ByteArrayInputStream(input.getBytes(ISO_8859_1)), out, err, false),
                arguments(line, programs));
        return new Outcome(status, out.toByteArray(), err.toString(UTF_8).replace(folder.toString(), "~"));
    }

    /** Returns a gray clip that is one row high, whose samples are the letters. */
    static String clip(String... frames) {
        return "YUV4MPEG2 W" + frames[0].length() + " H1 F25:1 Ip A0:0 Cmono\nFRAME\n" + String.join("FRAME\n", frames);
    }

    void write(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content, ISO_8859_1);
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name), ISO_8859_1);
    }

    /** Hidden ones too. */
    List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Runs ffmpeg or ffprobe in the folder, and returns what it prints. */
    String tool(String name, String line) throws IOException {
        return execute(arguments(name + " -v error " + line));
    }

    /** Runs a program in the folder, which must succeed, and returns what it prints. */
    String execute(String... command) throws IOException {
        Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s%n%s", String.join(" ", command), err)
                .isZero();
        return out;
    }

    /** Has ffmpeg write frames of noise, in which every bit of every sample varies. */
    void noise(String pixelFormat, String size, int frames, String output) throws IOException {
        byte[] bytes = new byte[1 << 16];
        new Random(1).nextBytes(bytes);
        Files.write(folder.resolve("noise"), bytes);
        // Formats with spare bits or a palette are made from one that has none.
        String source = pixelFormat.matches(".*(9|10|12|14)le")
                ? pixelFormat.replaceAll("\\d+le", "16le")
                : pixelFormat.equals("pal8") ? "rgb24" : pixelFormat;
        tool(
                "ffmpeg",
                "-f rawvideo -pix_fmt " + source + " -s " + size + " -i noise -frames:v " + frames + " -pix_fmt "
                        + pixelFormat + " -strict -1 " + output);
        Files.delete(folder.resolve("noise"));
    }

    /** Returns the samples as ffmpeg reads them. */
    String samples(String name, String pixelFormat) throws IOException {
        String samples =
                tool("ffmpeg", "-i " + name + " -fps_mode passthrough -pix_fmt " + pixelFormat + " -f rawvideo -");
        assertThat(samples).isNotEmpty();
        return samples;
    }
}
