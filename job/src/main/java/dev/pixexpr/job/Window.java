package dev.pixexpr.job;

import dev.pixexpr.Clip;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Property;
import dev.pixexpr.media.Display;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.Timing;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The frames of one input around the current one. It reads ahead in the background, and reuses what falls behind. */
public final class Window implements Clip, Closeable {
    /** The properties that tell a frame's time, as in VapourSynth. */
    static final List<String> TIMES = List.of("_DurationNum", "_DurationDen", "_AbsoluteTime");

    private final String label;
    private final Input input;
    private final Map<String, Property> properties;
    private final Background<@Nullable Picture> reads;
    private final List<Picture> held = new ArrayList<>();
    private final Deque<Picture> spare = new ArrayDeque<>();

    /** The number of the first frame held. */
    private long start;

    private long nextToAsk;
    private long lastWanted;
    private int behind;
    private int ahead;
    private boolean ended;
    private Consumer<Frame> measurer = _ -> {};
    private boolean tellsTimes = true;

    /** Reads from an input, and gives each of its frames these properties. */
    Window(String label, Input input, Map<String, Property> properties) {
        this.label = label;
        this.input = input;
        this.properties = properties;
        reads = new Background<>("pixexpr-read", input.header().length() == 1 ? 0 : input.lanes());
    }

    /** Has each frame that is read from now on measured, in the background. */
    public void measureWith(Consumer<Frame> statistics) {
        measurer = statistics;
    }

    /** Leaves out the properties of time if the file has no times, so that they would only be assumed. */
    void omitAssumedTimes() {
        tellsTimes = header().display().times() != Display.Times.ASSUMED;
    }

    /** Returns what messages call the input. */
    public String label() {
        return label;
    }

    /** Returns what the input says of itself. */
    public Header header() {
        return input.header();
    }

    /** Starts to read, for these output frames and these ascending distances from each. */
    void open(FrameRange range, List<Integer> offsets) throws IOException {
        behind = -offsets.getFirst();
        ahead = offsets.getLast();
        lastWanted = range.last() + ahead;
        try {
            start = input.skipTo(Math.max(0, range.first() - behind));
        } catch (IOException e) {
            throw IoErrors.reading(label, e);
        }
        nextToAsk = start;
        askAhead();
    }

    /** Moves on to a frame, and returns whether the clip has it. If not, its last frame is held. */
    boolean moveTo(long number) throws IOException {
        while (!ended && end() <= number + ahead) {
            askAhead();
            Picture picture = reads.take();
            if (picture == null) {
                ended = true;
                break;
            }
            held.add(picture);
            while (held.size() > 1 && start < number - behind) {
                release(held.removeFirst());
                start++;
            }
        }
        askAhead();
        return number < end();
    }

    /** Not every input uses its spares, so they must not pile up. */
    private void release(Picture picture) {
        if (spare.size() <= input.lanes()) {
            spare.push(picture);
        }
    }

    private void askAhead() {
        while (!ended && !reads.isFull() && nextToAsk <= lastWanted) {
            long number = nextToAsk++;
            Picture memory = spare.poll();
            reads.submit(() -> read(number, memory));
        }
    }

    private @Nullable Picture read(long number, @Nullable Picture memory) throws IOException {
        try {
            Picture picture = input.read(number, memory);
            return picture == null ? null : annotated(picture, number);
        } catch (IOException e) {
            throw IoErrors.reading(label, e);
        }
    }

    private Picture annotated(Picture picture, long number) {
        Timing timing = Objects.requireNonNullElseGet(picture.timing(), () -> Timing.steady(number, rate()));
        Frame frame = picture.frame();
        header().range().mark(frame);
        if (tellsTimes) {
            Ratio length = timing.length();
            frame.properties().put(TIMES.get(0), Property.of(length.numerator()));
            frame.properties().put(TIMES.get(1), Property.of(length.denominator()));
            frame.properties().put(TIMES.get(2), Property.of(timing.seconds()));
        }
        measurer.accept(frame);
        frame.properties().putAll(properties);
        return picture;
    }

    private Ratio rate() {
        return header().display().rate().or(Display.DEFAULT.rate());
    }

    /** Returns when a frame is shown. Past the end, frames follow each other at the pace of the last. */
    Timing timing(long number) {
        Timing last = picture(number).timing();
        long past = Math.max(0, number + 1 - end());
        return last == null
                ? Timing.steady(number, rate())
                : new Timing(last.start() + past * last.duration(), last.duration(), last.tick());
    }

    /** Returns a further band as a gray clip. */
    Clip band(int index) {
        return new Clip() {
            @Override
            public long length() {
                return end();
            }

            @Override
            public Frame frame(long number) {
                return picture(number).band(index);
            }
        };
    }

    /** Returns the first frames: at least one, and at most {@code limit}. */
    public List<Frame> firstFrames(int limit) throws IOException {
        // A window this wide reuses no memory.
        open(new FrameRange(0, 0), List.of(0, limit - 1));
        moveTo(0);
        return held.stream().map(Picture::frame).toList();
    }

    private long end() {
        return start + held.size();
    }

    Picture picture(long number) {
        return held.get((int) (Math.min(number, end() - 1) - start));
    }

    /** Until the end has been seen, this is the number of frames read so far. */
    @Override
    public long length() {
        return end();
    }

    @Override
    public Frame frame(long number) {
        return picture(number).frame();
    }

    @Override
    public void close() {
        reads.close();
    }
}
