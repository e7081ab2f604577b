package dev.pixexpr.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Judges picture files by the tools of others: libtiff, libjpeg-turbo, ExifTool and ffmpeg. */
abstract class PictureFixture extends CommandLineFixture {
    /** The program x, on the backend that takes no time to compile it. */
    Outcome copy(String from, String to, String... options) {
        return pixexpr(
                ("run --backend reference --overwrite -i ~/" + from + " -o ~/" + to + " " + String.join(" ", options))
                        .strip(),
                "x");
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /** Runs a program in the folder, and returns what it prints. */
    String program(String line) throws IOException {
        return execute(arguments(line));
    }

    /** Returns the values of the tags that the file has, with a bar between them. */
    String tags(String name, String tags) throws IOException {
        return program("exiftool -s3 -n -" + tags.replace(" ", " -") + " " + name)
                .strip()
                .replace('\n', '|');
    }

    void setTags(String name, String assignments) throws IOException {
        program("exiftool -q -n -overwrite_original -" + assignments.replace(" ", " -") + " " + name);
    }

    /** Returns the samples of all pages as libtiff reads them: little-endian, and with the bands of a pixel together. */
    byte[] tiffSamples(String name) throws IOException {
        program("tiffcp -c none -L -s " + name + " plain.tif");
        String dump = program("tiffinfo -r -d plain.tif");
        return PngFile.hex(Pattern.compile("Strip \\d+:((?:\\s+[0-9a-f]{2}\\b)++)")
                .matcher(dump)
                .results()
                .map(strip -> strip.group(1).replace("\n", ""))
                .collect(Collectors.joining()));
    }

    /** Expects a TIFF of one row. */
    void expectTiff(String name, String type, String numbers) throws IOException {
        assertThat(tiffSamples(name)).isEqualTo(TiffFile.row(type, numbers));
        String format = type.startsWith("u")
                ? "unsigned integer"
                : type.startsWith("i") ? "signed integer" : "IEEE floating point";
        assertThat(program("tiffinfo " + name))
                .contains("Bits/Sample: " + TiffFile.bits(type) + "\n", "Sample Format: " + format);
    }

    /** Returns the samples as ffmpeg reads them, in hexadecimal digits. */
    String digits(String name, String pixelFormat) throws IOException {
        return HexFormat.of().formatHex(samples(name, pixelFormat).getBytes(ISO_8859_1));
    }

    static int greatestDifference(String one, String other) {
        assertThat(one).hasSameSizeAs(other);
        return IntStream.range(0, one.length())
                .map(at -> Math.abs(one.charAt(at) - other.charAt(at)))
                .max()
                .orElseThrow();
    }
}
