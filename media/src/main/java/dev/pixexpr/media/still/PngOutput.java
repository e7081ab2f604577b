package dev.pixexpr.media.still;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.NumberType;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Timing;
import dev.pixexpr.media.io.PackedRows;
import dev.pixexpr.media.tags.Field;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a PNG. It is animated if the pictures come from an animation, and there are several. */
final class PngOutput implements Output {
    private static final int PALETTE_ENTRIES = 256;
    private static final int WORD_MAX = 0xffff;
    private static final int MILLISECONDS = 1000;

    /** A frame that waits for the next, which tells how long it is shown and whether the file is animated. */
    private record Waiting(List<byte[]> data, @Nullable Timing timing) {}

    private final WritableByteChannel file;
    private final Header header;

    private @Nullable Waiting waiting;
    /** In an animation it comes last: ffmpeg takes a file for a still picture if its samples do not start early. */
    private byte[] text = new byte[0];

    private long controlPosition;
    private int frames;
    private int sequence;

    PngOutput(WritableByteChannel file, Header header) {
        this.file = file;
        this.header = header;
    }

    @Override
    public void write(long index, Picture picture) throws IOException {
        boolean isAnimation = header.display().animation() != null;
        if (waiting != null) {
            if (!isAnimation) {
                throw Refusal.ofMoreFrames();
            }
            if (frames == 0) {
                controlPosition = Refusals.seekable(file).position();
                writeControl();
            }
            Timing shown = waiting.timing;
            Timing next = picture.timing();
            writeFrame(
                    waiting.data,
                    shown == null || next == null
                            ? shown
                            : new Timing(shown.start(), next.start() - shown.start(), shown.tick()));
        }
        int[] palette =
                picture.alpha() == null && header.type().format().sample().equals(SampleType.U8)
                        ? picture.metadata().coding().palette()
                        : null;
        Stored stored = Stored.asInFrame(picture);
        NumberType own = picture.metadata().coding().number();
        if (!isAnimation && stored.planes().size() == 1 && own != null && Integer.bitCount(own.bits()) == 1) {
            stored = Stored.asInSource(picture);
        }
        if (waiting == null) {
            writeStart(picture, stored.number().bits(), palette);
        }
        waiting =
                new Waiting(compress(stored, palette == null && stored.number().bits() >= Byte.SIZE), picture.timing());
    }

    @Override
    public void finish() throws IOException {
        Waiting last = Objects.requireNonNull(waiting);
        if (frames == 0) {
            FileBytes.write(file, text);
            for (byte[] part : last.data) {
                writeChunk("IDAT", part);
            }
        } else {
            writeFrame(last.data, last.timing);
            FileBytes.write(file, text);
        }
        writeChunk("IEND");
        if (frames > 0) {
            Refusals.seekable(file).position(controlPosition);
            writeControl();
        }
        close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void writeStart(Picture picture, int depth, int @Nullable [] palette) throws IOException {
        FrameType type = header.type();
        int colourType = palette != null
                ? Png.PALETTE | Png.COLOUR
                : (type.format().planeCount() == 3 ? Png.COLOUR : 0) | (picture.alpha() == null ? 0 : Png.ALPHA);
        FileBytes.write(file, PngChunks.SIGNATURE.getBytes(ISO_8859_1));
        writeChunk("IHDR", ints(type.width(), type.height()), new byte[] {(byte) depth, (byte) colourType, 0, 0, 0});
        FileBytes.write(file, PngMetadata.write(picture.metadata(), colourType, depth));
        FileBytes.write(file, PngLight.write(header.display().hdr(), picture.metadata()));
        text = PngMetadata.writeText(picture.metadata());
        if (palette != null) {
            writePalette(palette, picture.frame().plane(0));
        }
    }

    /** A number that the program has made, and that has no colour, gets the gray of its value. */
    private void writePalette(int[] palette, Plane indices) throws IOException {
        int entries =
                header.display().animation() != null ? PALETTE_ENTRIES : Math.min(palette.length / 4, PALETTE_ENTRIES);
        int[] row = new int[indices.type().width()];
        for (int y = 0; y < indices.type().height(); y++) {
            indices.getRowBits(y, row);
            entries = Math.max(entries, IntStream.of(row).max().orElseThrow() + 1);
        }
        byte[] colours = new byte[3 * entries];
        byte[] alpha = new byte[entries];
        int translucent = 0;
        for (int entry = 0; entry < entries; entry++) {
            boolean isKnown = 4 * entry < palette.length;
            for (int channel = 0; channel < 3; channel++) {
                colours[3 * entry + channel] = (byte) (isKnown ? palette[4 * entry + channel] >> Byte.SIZE : entry);
            }
            alpha[entry] = (byte) (isKnown ? palette[4 * entry + 3] >> Byte.SIZE : -1);
            translucent = alpha[entry] == -1 ? translucent : entry + 1;
        }
        writeChunk("PLTE", colours);
        if (translucent > 0) {
            writeChunk("tRNS", Arrays.copyOf(alpha, translucent));
        }
    }

    private void writeControl() throws IOException {
        writeChunk(
                "acTL",
                ints(
                        frames,
                        Objects.requireNonNull(header.display().animation()).plays()));
    }

    private void writeFrame(List<byte[]> data, @Nullable Timing timing) throws IOException {
        Timing shown = timing == null ? Timing.steady(frames, header.display().rate()) : timing;
        Ratio delay = new Ratio(
                        Math.max(1, shown.duration()) * shown.tick().numerator(),
                        shown.tick().denominator())
                .reduced();
        if (Math.max(delay.numerator(), delay.denominator()) > WORD_MAX) {
            double seconds = (double) delay.numerator() / delay.denominator();
            long clock = Math.clamp((long) (WORD_MAX / seconds), 1, MILLISECONDS);
            delay = new Ratio(Math.min(Math.round(seconds * clock), WORD_MAX), clock);
        }
        FrameType type = header.type();
        writeChunk(
                "fcTL",
                ints(sequence++, type.width(), type.height(), 0, 0),
                Field.of(Field.SHORT, delay.numerator(), delay.denominator(), 0).data());
        for (byte[] part : data) {
            if (frames == 0) {
                writeChunk("IDAT", part);
            } else {
                writeChunk("fdAT", ints(sequence++), part);
            }
        }
        frames++;
    }

    private static List<byte[]> compress(Stored stored, boolean isFiltered) {
        int height = stored.type().height();
        int rowBytes = stored.rows(ByteOrder.BIG_ENDIAN).bytes(stored.type().width());
        int pieceRows = Math.max(1, Zlib.PIECE_BYTES / rowBytes);
        return Zlib.deflate(Math.ceilDiv(height, pieceRows), piece -> {
            PackedRows rows = stored.rows(ByteOrder.BIG_ENDIAN);
            int pixel = rows.bytes(1);
            int top = piece * pieceRows;
            byte[] out = new byte[Math.min(pieceRows, height - top) * (1 + rowBytes)];
            byte[] above = new byte[pixel + rowBytes];
            byte[] row = above.clone();
            if (top > 0) {
                rows.pack(top - 1, above, pixel);
            }
            for (int at = 0, y = top; at < out.length; at += 1 + rowBytes, y++) {
                out[at] = isFiltered ? PngFilters.PAETH : PngFilters.NONE;
                if (isFiltered) {
                    rows.pack(y, row, pixel);
                    PngFilters.applyPaeth(row, above, pixel, out, at + 1);
                    byte[] next = above;
                    above = row;
                    row = next;
                } else {
                    rows.pack(y, out, at + 1);
                }
            }
            return out;
        });
    }

    private void writeChunk(String type, byte[]... parts) throws IOException {
        FileBytes.write(file, PngChunks.encode(type, parts));
    }

    private static byte[] ints(long... values) {
        return Field.of(Field.LONG, values).data();
    }
}
