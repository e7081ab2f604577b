package dev.pixexpr.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pixexpr.media.Ratio;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What travels beside the frames of a video, and the options of encoders. */
class VideoCompanionsTest extends VideoFixture {
    private static final String KINDS = "stream=codec_type";

    private void film() throws IOException {
        String chapter = "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%d\nEND=%d\ntitle=%s\n";
        write(
                "chapters.txt",
                ";FFMETADATA1\ntitle=Holiday\n" + chapter.formatted(0, 80, "One") + chapter.formatted(80, 200, "Two"));
        write("words.srt", "1\n00:00:00,040 --> 00:00:00,120\nHello\n");
        card(1, "cover.jpg");
        card(
                5,
                "-f lavfi -i sine=d=0.2 -i words.srt -i chapters.txt -map 0 -map 1 -map 2 -map_metadata 3 -pix_fmt yuv420p -c:v ffv1"
                        + " -c:a aac -c:s copy -metadata:s:0 title=Main -metadata:s:1 language=fra -metadata:s:1 title=Voices -metadata:s:1 singer=Smith -attach words.srt -metadata:s:3 mimetype=font/ttf"
                        + " -attach cover.jpg -metadata:s:4 mimetype=image/jpeg in.mkv");
    }

    @Test
    void matroskaKeepsEverything() throws IOException {
        film();
        copy("in.mkv", "out.mkv").ok();
        String entries =
                "stream=codec_name:stream_disposition=attached_pic:stream_tags=title,language,filename:format_tags=title:chapter_tags=title";
        assertThat(probe("out.mkv", "", entries))
                .isEqualTo(probe("in.mkv", "", entries))
                .contains("Holiday", "Main", "fra", "Two", "cover.jpg");
        assertThat(ffmpeg("-i out.mkv -f srt -"))
                .isEqualTo(ffmpeg("-i in.mkv -f srt -"))
                .contains("Hello");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.mkv", "out.mp4 --drop-extras"})
    void droppedMetadataLeavesOnlyWhatAPlayerNeeds(String output) throws IOException {
        film();
        copy("in.mkv", output + " --drop-metadata --encode sn").ok();
        List<String> seen =
                probe(output.split(" ", -1)[0], "", "stream=codec_name:stream_tags:format_tags:chapter_tags");
        assertThat(seen)
                .doesNotContain("Holiday", "Main", "Voices", "Smith", "Two", "subrip")
                .contains("aac", "fra");
        if (output.equals("out.mkv")) {
            assertThat(seen).contains("cover.jpg", "words.srt", "font/ttf");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --drop-metadata"})
    void aTagThatTheUserGivesAFurtherStreamIsWritten(String option) throws IOException {
        card(2, TONE + "-c:v ffv1 -c:a flac -metadata:s:a language=fra in.mkv");
        copy("in.mkv", "out.mkv --encode metadata:s:a=title=Voices --encode metadata:s:1=language=deu" + option)
                .ok();
        assertThat(probe("out.mkv", "a", "stream_tags=title,language")).containsExactlyInAnyOrder("Voices", "deu");
    }

    @Test
    void mp4GetsWhatItCanHold() throws IOException {
        film();
        copy("in.mkv", "out.mp4").fails(2, "no place", "attachment stream 3", ".mkv", "--drop-extras");
        copy("in.mkv", "out.mp4 --drop-extras").ok();
        assertThat(probe("out.mp4", "", "stream=codec_name:format_tags=title:chapter_tags=title"))
                .contains("h264", "aac", "mov_text", "mjpeg", "Holiday", "Two");
    }

    @Test
    void aSecondVideoIsCopied() throws IOException {
        card(2, "-f lavfi -i smptebars=s=32x32:d=0.08 -map 0 -map 1 -c:v ffv1 in.mkv");
        pixexpr("run -i ~/in.mkv -o ~/out.mkv", "0").ok();
        assertThat(ffmpeg("-i out.mkv -map 0:1 -f md5 -")).isEqualTo(ffmpeg("-i in.mkv -map 0:1 -f md5 -"));
        pixexpr("run -i ~/in.mkv -o ~/out.ts --encode c:v=libx264", "0").warns("video stream 1", "anew");
        assertThat(times("out.ts", "v:1")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.mkv", "out.mp4"})
    void aSphereStaysOne(String output) throws IOException {
        card(1, "-pix_fmt yuv420p -c:v ffv1 flat.mkv");
        shell("mkvmerge -q -o in.mkv --projection-type 0:1 "
                + (output.endsWith("mkv") ? "--projection-pose-yaw 0:30 --stereo-mode 0:3 " : "") + "flat.mkv");
        copy("in.mkv", output).ok();
        String entries = "stream_side_data=projection,yaw";
        assertThat(probe(output, "v", entries))
                .isEqualTo(probe("in.mkv", "v", entries))
                .contains("equirectangular");
        if (output.endsWith("mkv")) {
            assertThat(probe(output, "v", "stream_side_data=type")).contains("top and bottom");
            copy("in.mkv", "out.nut").fails(2, "spherical", "--drop-extras");
        }
    }

    @Test
    void captionsAreMissedInAFilmAndNotInItsFrames() throws IOException {
        card(1, "-pix_fmt yuv420p plain.h264");
        // A message of ATSC A/53 with one pair of characters, before the picture.
        String captions = "\0\0\1\6\4\16\u00b5\0" + "1GA94\3A\u00ff\u00fcHi\u00ff\u0080";
        write("in.h264", read("plain.h264").replace("\0\0\1e", captions + "\0\0\1e"));
        copy("in.h264", "out.mkv").fails(2, "closed captions", "--drop-extras");
        copy("in.h264", "out.png").warns("closed captions");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.ts", "out.webm"})
    void audioThatAContainerCannotNameIsConverted(String output) throws IOException {
        card(3, "-f lavfi -i sine=r=48000:d=0.5 -pix_fmt yuv420p -c:v ffv1 -c:a flac in.mkv");
        copy("in.mkv", output).warns("audio stream 1 (flac)", "anew");
        assertThat(probe(output, "", KINDS)).contains("audio");
        assertThat(probe(output, "a", "stream=codec_name")).doesNotContain("flac");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.mkv", "out.mp4", "out.ts --encode c:v=libx265"})
    void hdr10KeepsItsLevels(String output) throws IOException {
        String tags = " -colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084 -color_range tv ";
        write("flat", "\0\2".repeat(64 * 64 * 3));
        ffmpeg("-f rawvideo -pix_fmt yuv420p10le -s 64x64" + tags + "-i flat -c:v ffv1" + tags + "plain.mkv");
        shell(
                "mkvmerge -q -o in.mkv --chromaticity-coordinates 0:0.68,0.32,0.265,0.69,0.15,0.06 --white-colour-coordinates 0:0.3127,0.329"
                        + " --max-luminance 0:1000 --min-luminance 0:0.005 --max-content-light 0:900 --max-frame-light 0:400 plain.mkv");

        copy("in.mkv", output).ok();

        String report = shell("ffprobe -v error -show_streams -show_frames " + output.split(" ", -1)[0]);
        assertThat(report)
                .contains("color_transfer=smpte2084", "color_space=bt2020nc", "max_content=900", "max_average=400");
        for (Map.Entry<String, Double> field : Map.of(
                        "red_x", 0.68, "green_y", 0.69, "max_luminance", 1000.0, "min_luminance", 0.005)
                .entrySet()) {
            String ratio = report.replaceAll("(?s).*\n" + field.getKey() + "=(\\S*).*", "$1");
            assertThat(Ratio.parse(ratio).value()).isCloseTo(field.getValue(), within(1e-4));
        }
    }

    @Test
    void hdrIsNotWrittenWhereItWouldPassForOrdinaryColours() throws IOException {
        flat("yuv444p", "-color_primaries bt2020 -color_trc arib-std-b67", "-c:v ffv1 in.mkv", 150, 70, 90);
        copy("in.mkv", "out.avi").fails(2, "HDR", "--drop-profile");
        copy("in.mkv", "out.avi --drop-profile").ok();
    }

    @ParameterizedTest
    @CsvSource({"webp, ''", "webp, ' --encode quality=80 --encode pix_fmt=yuv420p'", "avif, ' --encode cpu-used=8'"})
    void webpAndAvifKeepTheProfileExifAndXmp(String kind, String options) throws IOException {
        Files.write(
                folder.resolve("linear.icc"),
                ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
        card(1, "in.png");
        shell("exiftool -q '-icc_profile<=linear.icc' -EXIF:Model=Pinhole -XMP:Title=Holiday in.png");

        copy("in.png", "out." + kind + options).ok();
        copy("out." + kind, "back.png").ok();

        for (String name : List.of("out." + kind, "back.png")) {
            assertThat(shell("exiftool -s3 -Model -XMP:Title -Warning " + name).lines())
                    .containsExactly("Pinhole", "Holiday");
            assertThat(shell("exiftool -b -ICC_Profile " + name)).isEqualTo(read("linear.icc"));
        }
        shell(kind.equals("webp") ? "webpinfo -quiet out.webp" : "avifdec out.avif decoded.png");
        copy("in.png", "out.bmp").fails(2, "profile", "--drop-profile");
    }

    @Test
    void anOptionThatChoosesNoQualityLeavesTheFileLosslessAndLabelled() throws IOException {
        card(2, "-pix_fmt yuv420p -c:v ffv1" + BT709 + "in.mkv");
        copy("in.mkv", "out.mkv --encode metadata=title=Holiday --encode vf=hflip")
                .ok();
        assertAlike(stored("out.mkv"), ffmpeg("-i in.mkv -vf hflip -f rawvideo -"), 0);
        String entries = "stream=codec_name,color_range,color_space,color_transfer,color_primaries";
        assertThat(probe("out.mkv", "v", entries)).isEqualTo(probe("in.mkv", "v", entries));

        copy("in.mkv", "out.mkv --encode crf=18 --encode r=50").ok();
        assertThat(probe("out.mkv", "v", "stream=codec_name,r_frame_rate")).containsExactly("h264", "50/1");
    }

    @ParameterizedTest
    @CsvSource({"libx265, out.mp4, hevc", "libsvtav1, out.mkv, av1"})
    void aBannerIsNoError(String encoder, String output, String codec) throws IOException {
        pixexpr("run -i blank:YUV420P8:64x64:3 --encode c:v=" + encoder + " -o ~/" + output, "X N +")
                .ok();
        assertThat(probe(output, "v", "stream=codec_name")).containsExactly(codec);
        assertThat(times(output, "v")).containsExactly(0L, 40L, 80L);
    }

    @Test
    void aProfileWithinTheFramesCanBeDropped() throws IOException {
        Files.write(
                folder.resolve("linear.icc"),
                ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
        card(1, "in.png");
        shell("exiftool -q '-icc_profile<=linear.icc' in.png");
        ffmpeg("-i in.png -c copy in.mov");
        copy("in.mov", "out.mkv").fails(2, "colour profile");
        copy("in.mov", "out.mkv --drop-profile").ok();
        assertAlike(shown("out.mkv"), shown("in.png"), 0);
    }
}
