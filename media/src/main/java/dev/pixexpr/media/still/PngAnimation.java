package dev.pixexpr.media.still;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Animation;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.Rows;
import dev.pixexpr.media.Timing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The frames of an animated PNG, each drawn over what the earlier ones have left. They are read in order. */
final class PngAnimation implements StillInput.Pages {
    private static final int CLEAR_AFTER = 1;
    private static final int RESTORE_AFTER = 2;

    /** What a denominator of 0 stands for. */
    private static final int CENTISECONDS = 100;

    /** Ticks to the second, where frames count in different ones. */
    private static final int FINE_TICKS = 90_000;

    private record Patch(
            int width,
            int height,
            int left,
            int top,
            Ratio delay,
            int disposal,
            boolean blends,
            List<PngChunks.Chunk> data) {}

    private final PngDecoder decoder;
    private final List<Patch> patches = new ArrayList<>();
    private final long ticks;
    private final Header header;
    private @Nullable Picture canvas;
    private int drawn;
    private long start;

    PngAnimation(PngDecoder decoder, List<PngChunks.Chunk> chunks) throws IOException {
        this.decoder = decoder;
        int sequence = 0;
        for (PngChunks.Chunk chunk : chunks) {
            if ((chunk.type().equals("fcTL") || chunk.type().equals("fdAT"))
                    && chunk.buffer().getInt() != sequence++) {
                throw Refusals.ofDamage("a part of its animation is missing");
            }
            if (chunk.type().equals("fcTL")) {
                patches.add(patch(chunk.buffer()));
            } else if (chunk.type().equals("fdAT")) {
                patches.getLast()
                        .data
                        .add(new PngChunks.Chunk(
                                "IDAT", chunk.file(), chunk.start() + Integer.BYTES, chunk.length() - Integer.BYTES));
            } else if (chunk.type().equals("IDAT") && !patches.isEmpty()) {
                // Before the first frame, it is only what viewers show that know no animation.
                patches.getLast().data.add(chunk);
            }
        }
        ByteBuffer control = PngChunks.find(chunks, "acTL").orElseThrow().buffer();
        if (patches.isEmpty() || control.getInt() != patches.size()) {
            throw Refusals.ofDamage("it does not have as many frames as it says");
        }
        Header still = decoder.header();
        FrameType type = still.type();
        decoder.checkClaim(
                type.width(),
                type.height(),
                chunks.stream().filter(chunk -> chunk.type().equals("IDAT")).toList());
        boolean showsThrough = false;
        // Whether the frames so far may have left a part of the canvas empty.
        boolean isCleared = true;
        for (Patch patch : patches) {
            if (patch.left < 0
                    || patch.top < 0
                    || patch.width > type.width() - patch.left
                    || patch.height > type.height() - patch.top) {
                throw Refusals.ofDamage("a frame lies outside the picture");
            }
            showsThrough |= isCleared && !fills(patch, type);
            isCleared = patch.disposal == CLEAR_AFTER || (patch.disposal == RESTORE_AFTER && isCleared);
        }
        Set<Long> clocks =
                patches.stream().map(patch -> patch.delay.denominator()).collect(Collectors.toSet());
        ticks = clocks.size() == 1 ? clocks.iterator().next() : FINE_TICKS;
        long total = patches.stream().mapToLong(this::duration).sum();
        header = still.withPictures(type, showsThrough ? Alpha.STRAIGHT : still.alpha(), 0, still.metadata())
                .withFrames(0, patches.size())
                .withDisplay(still.display()
                        .animated(
                                new Ratio(patches.size() * ticks, total).reduced(),
                                new Ratio(1, ticks),
                                new Animation(control.getInt(), (double) duration(patches.getLast()) / ticks)));
    }

    static boolean isIn(List<PngChunks.Chunk> chunks) {
        return chunks.stream()
                .map(PngChunks.Chunk::type)
                .takeWhile(type -> !type.equals("IDAT"))
                .anyMatch("acTL"::equals);
    }

    private static Patch patch(ByteBuffer control) {
        return new Patch(
                control.getInt(4),
                control.getInt(8),
                control.getInt(12),
                control.getInt(16),
                new Ratio(control.getChar(20), control.getChar(22) == 0 ? CENTISECONDS : control.getChar(22)),
                control.get(24),
                control.get(25) != 0,
                new ArrayList<>());
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public Picture decode(int page) throws IOException {
        Picture shown = drawNext();
        while (drawn <= page) {
            shown = drawNext();
        }
        return shown;
    }

    private Picture drawNext() throws IOException {
        Patch patch = patches.get(drawn);
        Picture before = canvas == null ? Picture.allocate(header) : canvas;
        Picture shown = copy(before);
        Picture part = decoder.decode(patch.width, patch.height, patch.data);
        draw(patch, part, shown);
        canvas = patch.disposal == RESTORE_AFTER ? before : copy(shown);
        if (patch.disposal == CLEAR_AFTER) {
            canvas.planes().forEach(plane -> area(plane, patch).clear());
        }
        Timing timing = new Timing(start, duration(patch), new Ratio(1, ticks));
        start += timing.duration();
        drawn++;
        return shown.withTiming(timing);
    }

    private static void draw(Patch patch, Picture part, Picture target) {
        List<Plane> from = part.planes();
        List<Plane> to =
                target.planes().stream().map(plane -> area(plane, patch)).toList();
        int[] palette = part.metadata().coding().palette();
        double opaque = part.opaque();
        if (!patch.blends || (part.alpha() == null && palette == null)) {
            IntStream.range(0, from.size()).forEach(band -> to.get(band).copyFrom(from.get(band)));
            to.subList(from.size(), to.size()).forEach(alpha -> Rows.map(alpha, alpha, _ -> opaque));
            return;
        }
        double[][] over = new double[to.size()][patch.width];
        double[][] under = new double[to.size()][patch.width];
        int last = to.size() - 1;
        for (int y = 0; y < patch.height; y++) {
            for (int band = 0; band <= last; band++) {
                Rows.get(from.get(Math.min(band, from.size() - 1)), y, over[band]);
                Rows.get(to.get(band), y, under[band]);
            }
            for (int x = 0; x < patch.width; x++) {
                if (palette == null) {
                    blend(over, under, x, opaque);
                } else if (4 * over[0][x] >= palette.length || palette[4 * (int) over[0][x] + 3] != 0) {
                    // Numbers cannot be mixed: one that shows at all replaces what is there.
                    under[last][x] = opaque;
                    under[0][x] = over[0][x];
                }
            }
            for (int band = 0; band <= last; band++) {
                Rows.set(to.get(band), y, under[band]);
            }
        }
    }

    /** The last row is alpha. */
    private static void blend(double[][] over, double[][] under, int x, double opaque) {
        int last = over.length - 1;
        double top = over[last][x];
        double rest = under[last][x] * (1 - top / opaque);
        for (int band = 0; band < last && top > 0; band++) {
            under[band][x] = (over[band][x] * top + under[band][x] * rest) / (top + rest);
        }
        under[last][x] = top + rest;
    }

    private Picture copy(Picture source) {
        Picture copy = Picture.allocate(header);
        IntStream.range(0, copy.planes().size())
                .forEach(
                        band -> copy.planes().get(band).copyFrom(source.planes().get(band)));
        return copy;
    }

    private static Plane area(Plane plane, Patch patch) {
        SampleType sample = plane.type().sample();
        return Plane.wrap(
                new PlaneType(sample, patch.width, patch.height),
                plane.memory().asSlice(patch.top * plane.stride() + (long) patch.left * sample.bytes()),
                plane.stride());
    }

    private static boolean fills(Patch patch, FrameType type) {
        return patch.width == type.width() && patch.height == type.height();
    }

    /** A delay of 0 asks for the next frame at once, but times must grow. */
    private long duration(Patch patch) {
        return Math.max(1, patch.delay.numerator() * ticks / patch.delay.denominator());
    }
}
