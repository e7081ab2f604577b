package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Animation;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.Timing;
import dev.pixexpr.media.io.Opacity;
import dev.pixexpr.media.io.Sequence;
import dev.pixexpr.media.io.Transfer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads any video or picture that ffmpeg decodes, in its own depth and subsampling, frame for frame, each with its time. */
public final class FfmpegInput implements Input {
    private static final long NONE = Long.MIN_VALUE;

    private final Probe probe;
    private final List<String> arguments;
    private final Header header;
    private final RawVideo layout;
    private final Clock clock;

    /** It starts with the first read, since some callers want only the header. */
    private @Nullable Tool ffmpeg;

    private boolean isClosed;
    private boolean hasEnded;
    private long firstTime = NONE;

    /** The time of the frame that comes next. It is read ahead, since it ends the frame before. */
    private long nextTime = NONE;

    private FfmpegInput(Assembly assembly, Header header, Clock clock) throws IOException {
        this.header = header;
        this.clock = clock;
        probe = assembly.probe();
        arguments = new Decoding(assembly, header, clock).arguments();
        layout = new RawVideo(header);
    }

    /** Opens a file. */
    public static Input open(Path file, ReadOptions options) throws IOException {
        return open(Assembly.of(ToolInput.of(file), file), options);
    }

    /** Opens numbered files as one stream, or returns nothing if each of their kind must be opened by itself. */
    public static Optional<Input> open(Sequence files, long firstNumber, long count, ReadOptions options)
            throws IOException {
        Path first = files.file(firstNumber);
        Probe alone = Probe.of(ToolInput.of(first));
        if (!alone.isPicture() || alone.video().codecName().startsWith("webp")) {
            return Optional.empty();
        }
        Assembly assembly = Assembly.of(ToolInput.of(files, firstNumber), first);
        Clock clock = clock(assembly.probe());
        Header header = new Description(assembly, clock).header(options);
        return Optional.of(new FfmpegInput(assembly, header.withFrames(firstNumber, count), clock));
    }

    private static Input open(Assembly assembly, ReadOptions options) throws IOException {
        Probe probe = assembly.probe();
        Clock clock = clock(probe);
        Header header = new Description(assembly, clock).header(options);
        // ffmpeg gives these alpha whether they use it or not, and a GIF without it has room for one more colour.
        if (probe.container().equals("gif")
                || (probe.isPicture() && probe.pixels().hasPalette())) {
            try (Input whole = new FfmpegInput(assembly, header, clock)) {
                header = isOpaque(whole) ? header.withAlpha(Alpha.NONE) : header;
            }
        }
        return new FfmpegInput(assembly, header, clock);
    }

    private static Clock clock(Probe probe) {
        return Clock.of(Ratio.parse(probe.video().timeBase()).or(probe.rate().inverse()), probe.rate());
    }

    private static boolean isOpaque(Input input) throws IOException {
        Picture picture = input.read(0, null);
        for (long number = 1; picture != null && Opacity.isOpaque(picture); number++) {
            picture = input.read(number, picture);
        }
        return picture == null;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public @Nullable Picture read(long number, @Nullable Picture spare) throws IOException {
        Tool running = running();
        if (firstTime == NONE) {
            nextTime = readTime(running.output());
            firstTime = nextTime;
        }
        if (nextTime == NONE) {
            if (hasEnded) {
                return null;
            }
            await(running);
            if (probe.changesColourUnseen()) {
                throw changed();
            }
            if (number == 0) {
                throw Transfer.noFrames();
            }
            hasEnded = true;
            return null;
        }
        Picture picture = spare == null ? Picture.allocate(header) : spare;
        if (!layout.read(running.output(), picture)) {
            // ffmpeg's own words say more.
            await(running);
            throw Transfer.truncated(number);
        }
        long start = clock.restore(nextTime, firstTime);
        nextTime = readTime(running.output());
        long duration = nextTime == NONE ? lastDuration() : clock.restore(nextTime, firstTime) - start;
        return picture.withTiming(new Timing(start, duration, clock.tick()));
    }

    private long lastDuration() {
        Animation animation = header.display().animation();
        return animation == null
                ? clock.usual()
                : Math.max(1, Math.round(animation.lastSeconds() / clock.tick().value()));
    }

    /** A frame's line has its stream, two times, its duration, its size and more. Other lines start with a hash. */
    private long readTime(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (next != '\n') {
                line.append((char) next);
            } else if (line.charAt(0) == '#') {
                line.setLength(0);
            } else {
                String[] fields = line.toString().split(", *", -1);
                if (Long.parseLong(fields[4]) != header.pictureBytes()) {
                    throw new IOException(
                            "ffmpeg gives frames of another size than ffprobe, which says " + header.shape());
                }
                return Long.parseLong(fields[2]);
            }
        }
        return NONE;
    }

    private void await(Tool running) throws IOException {
        try {
            running.await();
        } catch (IOException e) {
            throw IoErrors.reason(e).contains(Decoding.GUARD) ? changed() : e;
        }
    }

    private static Refusal changed() {
        return new Refusal(
                "its frames change their size, shape, format or colour space midway",
                new Remedy.Other("cut it at the change, or have ffmpeg convert it and read that from a pipe"));
    }

    private synchronized Tool running() throws IOException {
        if (isClosed) {
            throw new ClosedChannelException();
        }
        if (ffmpeg == null) {
            ffmpeg = new Tool("ffmpeg", probe.source().folder(), arguments);
        }
        return ffmpeg;
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        if (ffmpeg != null) {
            ffmpeg.close();
        }
    }
}
