package dev.pixexpr.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each frame keeps its time. */
class VideoTimeTest extends VideoFixture {
    private List<Long> againstAudio(String name) throws IOException {
        long start = times(name, "a").getFirst();
        return times(name, "v").stream().map(time -> time - start).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mkv", "mov", "nut"})
    void aVariableRateAndALateStartStayInStepWithTheAudio(String kind) throws IOException {
        card(6, TONE + at(500, 540, 593, 1000, 1040, 2800) + "-pix_fmt yuv420p -c:v ffv1 -c:a pcm_s16le in.mkv");
        copy("in.mkv", "out." + kind).ok();
        assertThat(againstAudio("out." + kind)).containsExactly(500L, 540L, 593L, 1000L, 1040L, 2800L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-itsoffset 0.4"})
    void aBroadcastStaysInStep(String audioDelay) throws IOException {
        card(
                4,
                audioDelay + " -f lavfi -i sine=d=1 " + at(200, 240, 280, 320)
                        + "-pix_fmt yuv420p -c:v libx264 -c:a mp2 in.ts");
        copy("in.ts", "out.mkv").ok();
        assertThat(againstAudio("out.mkv"))
                .zipSatisfy(
                        againstAudio("in.ts"), (seen, right) -> assertThat(seen).isCloseTo(right, within(1L)));
    }

    @Test
    void millisecondsDoNotMakeAConstantRateUneven() throws IOException {
        ffmpeg("-f lavfi -i testsrc=s=64x48:r=60000/1001 -frames:v 7 -pix_fmt yuv420p -c:v ffv1 in.mkv");
        copy("in.mkv", "out.mp4").ok();
        assertThat(probe("out.mp4", "v", "stream=avg_frame_rate,nb_frames")).containsExactly("60000/1001", "7");
        assertThat(pixexpr("run -i ~/in.mkv -o -", "x").ok().out()).contains(" F60000:1001 ");
    }

    @Test
    void aFileWithOnlyARateRefusesOtherTimes() throws IOException {
        card(3, at(0, 40, 1000) + "-pix_fmt yuv420p -c:v ffv1 in.mkv");
        copy("in.mkv", "out.y4m").fails(2, "1.000 s at 0.080 s", "--rate 25");
        copy("in.mkv", "out.h264").fails(2, "constant rate");
        assertThat(files()).containsExactly("in.mkv");

        copy("in.mkv", "out.avi").ok();
        assertThat(times("out.avi", "v")).containsExactly(0L, 40L, 1000L);
        copy("in.mkv", "out.y4m --rate 10").ok();
        assertThat(times("out.y4m", "v")).containsExactly(0L, 100L, 200L);
    }

    @ParameterizedTest
    @CsvSource({"-1, ''", "0, 0", "3, 3"})
    void aGifKeepsItsDelaysAndItsRepeats(int loop, String repeats) throws IOException {
        card(4, at(0, 100, 600, 700) + "-final_delay 150 -loop " + loop + " in.gif");
        copy("in.gif", "out.gif").ok();
        assertThat(probe("out.gif", "v", "packet=duration")).containsExactly("10", "50", "10", "150");
        assertThat(shell("exiftool -s3 -n -AnimationIterations out.gif").strip())
                .isEqualTo(repeats);
    }

    @Test
    void programsSeeTheTime() throws IOException {
        card(3, at(0, 40, 1000) + "-c:v ffv1 in.mkv");
        assertThat(pixexpr("run -i ~/in.mkv --props-out -", "x").ok().out().lines())
                .map(line -> line.replaceAll("\"_ColorRange\":0,|\"", ""))
                .containsExactly(
                        "{_AbsoluteTime:0.0,_DurationDen:25,_DurationNum:1}",
                        "{_AbsoluteTime:0.04,_DurationDen:25,_DurationNum:24}",
                        "{_AbsoluteTime:1.0,_DurationDen:25,_DurationNum:1}");
        assertThat(pixexpr("run -i blank:GRAY8:1x1:3 -o -", "x._AbsoluteTime x._DurationDen * 97 +")
                        .ok()
                        .out())
                .isEqualTo(clip("a", "b", "c"));
    }

    @Test
    void aPartOfAClipGetsItsPartOfTheAudio() throws IOException {
        card(75, TONE + "-pix_fmt yuv420p -c:v libx264 -af asetnsamples=80 -c:a pcm_s16le in.mkv");
        copy("in.mkv", "out.mkv --frames 25:49").ok();
        assertThat(times("out.mkv", "v")).hasSize(25).startsWith(0L);
        assertThat(ffmpeg("-i out.mkv -f s16le -"))
                .isEqualTo(ffmpeg("-i in.mkv -f s16le -").substring(16_000, 32_000));
    }

    @Test
    void numberedFilesFollowEachOtherAtTheRate() throws IOException {
        pixexpr("run -i blank:RGB24:8x8:3 -o ~/in%d.webp", "N").ok();
        copy("in%d.webp", "out.mkv").ok();
        assertThat(times("out.mkv", "v")).containsExactly(0L, 40L, 80L);
    }

    @Test
    void aStillBesideAFilmTakesItsTimesAndItsAudio() throws IOException {
        card(3, TONE + at(0, 40, 1000) + "-c:v ffv1 -c:a pcm_s16le in.mkv");
        card(1, "logo.png");
        pixexpr("run -i ~/logo.png -i ~/in.mkv -o ~/out.mkv", "x y max").ok();
        assertThat(againstAudio("out.mkv")).containsExactly(0L, 40L, 1000L);
    }

    @Test
    void aPartAtAnotherRateEndsWithItsAudio() throws IOException {
        card(75, TONE + "-c:v ffv1 -af asetnsamples=80 -c:a pcm_s16le in.mkv");
        copy("in.mkv", "out.mkv --frames 0:24 --rate 50").ok();
        assertThat(times("out.mkv", "v")).hasSize(25).endsWith(480L);
        assertThat(ffmpeg("-i out.mkv -f s16le -"))
                .isEqualTo(ffmpeg("-i in.mkv -f s16le -").substring(0, 8_000));
    }

    @ParameterizedTest
    @CsvSource({"in.png, '', ' --drop-profile'", "in.png, -vf setsar=2, ''", "in.bmp, '', ''"})
    void noStillHasTimesThatNoProgramReads(String name, String making, String option) throws IOException {
        card(1, making + " " + name);
        assertThat(pixexpr("run -i ~/" + name + " --props-out -" + option, "x")
                        .ok()
                        .out())
                .startsWith("{")
                .doesNotContain("_AbsoluteTime", "_Duration");
    }

    @Test
    void aNumberedFileOfUnknownLengthLosesNoFrame() throws IOException {
        card(1, "-pix_fmt yuv420p in0.h264");
        card(3, "-pix_fmt yuv420p in1.h264");
        copy("in%d.h264", "out.mkv").fails(1, "in1.h264", "may hold one");
    }
}
