package dev.pixexpr.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes small videos, and judges results by outside tools alone. */
abstract class VideoFixture extends CommandLineFixture {
    static final String BT709 = " -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv ";
    static final String TONE = " -f lavfi -i sine=r=8000:d=3 ";

    /** Runs a line of the shell in the folder, which must succeed, and returns what it prints. */
    String shell(String line) throws IOException {
        return execute("bash", "-e", "-o", "pipefail", "-c", line);
    }

    String ffmpeg(String arguments) throws IOException {
        return shell("ffmpeg -v error -y " + arguments);
    }

    /** Writes a moving test card of 64x48 at 25 frames a second. The arguments may begin with more inputs. */
    void card(int frames, String arguments) throws IOException {
        ffmpeg("-f lavfi -i testsrc=s=64x48,trim=end_frame=" + frames + " " + arguments);
    }

    /** Writes one frame of 64x48 in which every pixel has these samples. Both ends get the tags, so nothing is converted. */
    void flat(String pixelFormat, String tags, String output, int... samples) throws IOException {
        write(
                "flat",
                IntStream.of(samples)
                        .mapToObj(sample -> Character.toString(sample).repeat(64 * 48))
                        .collect(Collectors.joining()));
        ffmpeg("-f rawvideo -pix_fmt " + pixelFormat + " -s 64x48 " + tags + " -i flat " + tags + " " + output);
    }

    /** Returns the options that show frames at these milliseconds. */
    static String at(int... times) {
        String lookup = IntStream.range(0, times.length)
                .mapToObj(n -> "eq(N," + n + ")*" + times[n])
                .collect(Collectors.joining("+"));
        return " -vf \"settb=1/1000,setpts='" + lookup + "'\" -fps_mode passthrough -enc_time_base:v 1:1000 ";
    }

    /** Runs the program {@code x}. Options may follow either name. */
    Outcome copy(String input, String output) {
        return pixexpr("run --overwrite -i ~/" + input + " -o ~/" + output, "x");
    }

    /** Returns the values of ffprobe's entries, each on a line. */
    List<String> probe(String name, String streams, String entries) throws IOException {
        return shell("ffprobe -v error -of default=nw=1:nk=1 " + (streams.isEmpty() ? "" : "-select_streams " + streams)
                        + " -show_entries " + entries + " " + name)
                .lines()
                .toList();
    }

    /** Returns the milliseconds at which frames start. */
    List<Long> times(String name, String stream) throws IOException {
        return probe(name, stream, "frame=best_effort_timestamp_time").stream()
                .map(time -> Math.round(1000 * Double.parseDouble(time)))
                .toList();
    }

    /** Returns the frames as ffmpeg shows them, in the file's own pixel format. */
    String stored(String name) throws IOException {
        return ffmpeg("-i " + name + " -an -fps_mode passthrough -f rawvideo -");
    }

    /** Returns the frames as RGBA, converted as their tags say. */
    String shown(String name) throws IOException {
        return ffmpeg("-i " + name
                + " -an -fps_mode passthrough -vf scale=flags=accurate_rnd+full_chroma_int,format=rgba -f rawvideo -");
    }

    /** The tolerance is for the mean difference of the bytes. */
    static void assertAlike(String seen, String right, double tolerance) {
        assertThat(seen.length()).isEqualTo(right.length()).isPositive();
        assertThat(IntStream.range(0, seen.length())
                        .map(at -> Math.abs(seen.charAt(at) - right.charAt(at)))
                        .average()
                        .orElseThrow())
                .isLessThanOrEqualTo(tolerance);
    }

    /** Returns whether ffmpeg is 7.1 or later, which sees all the items of an AVIF and a container's crop. */
    boolean isRecent() throws IOException {
        return shell("ffprobe -hide_banner -h").contains("-show_stream_groups");
    }
}
