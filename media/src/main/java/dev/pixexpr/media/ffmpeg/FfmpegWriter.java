package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Display;
import dev.pixexpr.media.Extras;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.SignalRange;
import dev.pixexpr.media.io.Sequence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Writes any kind of video or picture that ffmpeg encodes. */
public final class FfmpegWriter {
    private final EncoderOptions options;
    private final Trials trials;
    private final Extras extras;
    private Encoding encoding;

    /**
     * Plans files of one kind.
     *
     * @param given ffmpeg's options without their dashes
     * @param scratch a folder for trials
     * @throws Refusal if they would lose something
     */
    public FfmpegWriter(String extension, Header header, Map<String, String> given, Path scratch, Extras extras)
            throws IOException {
        this.extras = extras;
        options = new EncoderOptions(extension, given);
        trials = new Trials(scratch);
        Display display = header.display();
        Header timed = display.rate().isKnown() ? header : header.withDisplay(display.steady(Display.DEFAULT.rate()));
        encoding = new EncodingPlanner(timed, options, trials, extras).plan();
    }

    /** Returns the output for one file. */
    public Output create(Path file) {
        return new FfmpegOutput(this, file.resolveSibling(""), String.valueOf(file.getFileName()), false);
    }

    /** Returns whether one ffmpeg can write all the numbered files. If not, each needs its own output. */
    public synchronized boolean numbersFiles() {
        return encoding.pace() == Encoding.Pace.NONE && !options.takesMetadata();
    }

    /** Returns the output for numbered files in a folder. */
    public Output create(Path folder, Sequence files) {
        return new FfmpegOutput(this, folder, files.forFfmpeg(), true);
    }

    /** A program may have set another range than its input's. */
    synchronized Encoding encoding(SignalRange range) throws IOException {
        if (range != encoding.header().range()) {
            encoding = new EncodingPlanner(encoding.header().withRange(range), options, trials, extras).plan();
        }
        return encoding;
    }
}
