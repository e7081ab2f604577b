package dev.pixexpr.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JpegFilesTest extends PictureFixture {
    private static final String END = "\u00ff\u00d9";

    private String jpeg(String options) throws IOException {
        noise("rgb24", "41x48", 1, "-y source.ppm");
        return program("cjpeg " + options + " source.ppm");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-sample 2x2", "-sample 2x1", "-sample 1x1", "-grayscale", "-rgb", "-progressive", "-restart 1"})
    void theSamplesAreThoseOfLibjpeg(String options) throws IOException {
        write("in.jpg", jpeg(options));
        program("djpeg -pnm -outfile right.ppm in.jpg");
        copy("in.jpg", "out.png").ok();
        assertThat(samples("out.png", "rgb24")).isEqualTo(samples("right.ppm", "rgb24"));
    }

    @Test
    void lostDataIsRefusedWhateverFollowsIt() throws IOException {
        String[] intervals = jpeg("-restart 1").split("(?=\u00ff[\u00d0-\u00d7])", -1);
        String progressive = jpeg("-progressive");
        String plain = jpeg("-baseline");
        for (String damaged : List.of(
                intervals[0] + END,
                intervals[0] + intervals[2],
                progressive.substring(0, progressive.lastIndexOf("\u00ff\u00da")) + END,
                plain.substring(0, plain.length() - 300) + END,
                // Stray bytes would be all that libjpeg complains of.
                plain.substring(0, 20) + "stray" + plain.substring(20, plain.length() - 300) + END)) {
            write("in.jpg", damaged);
            copy("in.jpg", "out.png").fails(1, "truncated or damaged");
        }
    }

    @Test
    void flawsThatLoseNothingArePassedOver() throws IOException {
        String whole = jpeg("-baseline");
        write("whole.jpg", whole);
        copy("whole.jpg", "right.raw").ok();
        String unended = whole.substring(0, whole.length() - 2);
        for (String flawed : List.of(
                unended,
                unended + "\0".repeat(100) + END,
                whole + "a maker's trailer",
                whole.replace("\0?\0", "\0\0\0"),
                whole.substring(0, whole.indexOf("\u00ff\u00c4")) + whole.substring(whole.indexOf("\u00ff\u00da")))) {
            write("in.jpg", flawed);
            copy("in.jpg", "out.raw").ok();
            assertThat(file("out.raw")).hasSameBinaryContentAs(file("right.raw"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "source.ppm, 100, 1 1",
        "source.ppm, 95, 1 1",
        "source.ppm, 80, 2 2",
        "in.jpg, 95, 2 2",
        "in.jpg, 100, 1 1"
    })
    void chromaIsHalvedOnlyWhereThatLosesLittle(String input, int quality, String subsampling) throws IOException {
        write("in.jpg", jpeg("-sample 2x2"));
        copy(input, "out.jpg", "--quality " + quality).ok();
        assertThat(tags("out.jpg", "YCbCrSubSampling")).isEqualTo(subsampling);
    }

    @Test
    void picturesOneAfterAnotherAreAVideo() throws IOException {
        write("in.mjpeg", jpeg("-baseline").repeat(3));
        copy("in.mjpeg", "out.jpg").fails(2, "more frames");
    }

    @ParameterizedTest
    @CsvSource({"00020002, 2", "00010001, 1", "00000000, 0"})
    void appendedPicturesAreViewsPreviewsOrMaps(String type, int frames) throws IOException {
        String one = jpeg("-grayscale");
        // Offsets count from the list's own header, which starts 10 bytes into the file.
        String list = "ffe2 0040 4d504600 4d4d002a 00000008 0001 b002 0007 00000020 0000001a 00000000"
                + "20030000 00000000 00000000 00000000" + type
                + "00000000 %08x 00000000".formatted(one.length() + 66 - 10);
        write("in.jpg", one.substring(0, 2) + new String(PngFile.hex(list), ISO_8859_1) + one.substring(2) + one);
        if (frames == 0) {
            copy("in.jpg", "out.jpg").fails(2, "gain or depth map", "--drop-extras");
            copy("in.jpg", "out.jpg", "--drop-extras").ok();
            assertThat(read("out.jpg")).containsOnlyOnce("\u00ff\u00d8");
        } else {
            copy("in.jpg", "out.raw").ok();
            assertThat(file("out.raw")).hasSize(frames * 41L * 48);
        }
    }

    @Test
    void aLaterFileOfASequenceIsAskedForItsExtrasToo() throws IOException {
        String plain = jpeg("-grayscale");
        write("in0.jpg", plain);
        int length = plain.length() + 2;
        write(
                "in1.jpg",
                plain.substring(0, 2) + "\u00ff\u00e4" + (char) (length >> 8) + (char) (length & 0xff) + plain
                        + plain.substring(2));
        copy("in%d.jpg", "out%d.jpg").fails(2, "picture in APP4", "--drop-extras");
        copy("in%d.jpg", "out%d.jpg", "--drop-extras").ok();
        assertThat(read("out1.jpg")).containsOnlyOnce("\u00ff\u00d8");
    }

    @Test
    void aLosslessJpegKeepsItsMetadata() throws IOException {
        noise("bgr24", "8x4", 1, "-c:v ljpeg in.jpg");
        setTags("in.jpg", "Model=Pinhole Orientation=6");
        copy("in.jpg", "out.png").ok();
        assertThat(tags("out.png", "ImageSize Model Orientation")).isEqualTo("4 8|Pinhole|1");
    }
}
