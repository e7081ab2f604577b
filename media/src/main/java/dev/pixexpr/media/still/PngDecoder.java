package dev.pixexpr.media.still;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Coding;
import dev.pixexpr.media.Hdr;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.NumberType;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.io.PackedRows;
import dev.pixexpr.media.tags.Field;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Decodes the pictures of a PNG: the only one, or the rectangles of an animation. */
final class PngDecoder {
    private static final int WORD_OF_BYTE = 0x101;

    /** The depths that each colour type may have. */
    private static final Map<Integer, Set<Integer>> DEPTHS = Map.of(
            0, Set.of(1, 2, 4, 8, 16), 2, Set.of(8, 16), 3, Set.of(1, 2, 4, 8), 4, Set.of(8, 16), 6, Set.of(8, 16));

    /** The first column and row of each pass, and its steps across and down. */
    private static final int[][] ADAM7 = {
        {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}
    };

    private static final int[][] ONE_PASS = {{0, 0, 1, 1}};

    private final List<PngChunks.Chunk> chunks;
    private final ReadOptions options;
    private final int depth;
    private final int colourType;
    private final boolean isInterlaced;
    private final int @Nullable [] palette;
    private final long[] key;
    private final Header header;

    PngDecoder(List<PngChunks.Chunk> chunks, ReadOptions options) throws IOException {
        this.chunks = chunks;
        this.options = options;
        ByteBuffer fields = required("IHDR").buffer();
        depth = fields.get(8);
        colourType = fields.get(9);
        isInterlaced = fields.get(12) == 1;
        if (!DEPTHS.getOrDefault(colourType, Set.of()).contains(depth)
                || fields.getShort(10) != 0
                || fields.get(12) >>> 1 != 0) {
            throw Refusals.ofDamage("its header names no kind of PNG");
        }
        byte[] transparency =
                PngChunks.find(chunks, "tRNS").map(PngChunks.Chunk::data).orElse(new byte[0]);
        palette = has(Png.PALETTE) ? palette(required("PLTE").data(), transparency) : null;
        key = palette == null && !has(Png.ALPHA) && transparency.length == colours() * Short.BYTES
                ? LongStream.of(Field.of(Field.SHORT, transparency).numbers())
                        .map(value -> value & ((1 << depth) - 1))
                        .toArray()
                : new long[0];
        Header plain = layout(fields.getInt(0), fields.getInt(4)).header(PngMetadata.read(chunks, depth, palette));
        Hdr hdr = PngLight.read(chunks);
        header =
                hdr.equals(Hdr.NONE) ? plain : plain.withDisplay(plain.display().withHdr(hdr));
    }

    Header header() {
        return header;
    }

    /** Returns the picture of a file that is not animated. */
    StillInput.Pages still() throws IOException {
        List<PngChunks.Chunk> data =
                chunks.stream().filter(chunk -> chunk.type().equals("IDAT")).toList();
        FrameType type = header.type();
        checkClaim(type.width(), type.height(), data);
        var _ = StillInput.choose(List.of(header.shape()), options);
        return new StillInput.Pages() {
            @Override
            public Header header() {
                return header;
            }

            @Override
            public Picture decode(int page) throws IOException {
                return PngDecoder.this.decode(type.width(), type.height(), data);
            }
        };
    }

    void checkClaim(int width, int height, List<PngChunks.Chunk> data) throws IOException {
        long bytes = (long) width * height * bands() * depth / Byte.SIZE;
        if (data.stream().mapToLong(PngChunks.Chunk::length).sum() * Zlib.MAX_RATIO < bytes) {
            throw Refusals.ofClaim(width, height);
        }
    }

    Picture decode(int width, int height, List<PngChunks.Chunk> data) throws IOException {
        Layout layout = layout(width, height);
        List<Plane> planes = layout.allocate();
        PackedRows rows = new PackedRows(planes, depth, ByteOrder.BIG_ENDIAN);
        int pixel = rows.bytes(1);
        List<ByteArrayInputStream> parts = data.stream()
                .map(chunk -> new ByteArrayInputStream(chunk.file(), chunk.start(), chunk.length()))
                .toList();
        try (InputStream inflated = Zlib.inflating(new SequenceInputStream(Collections.enumeration(parts)))) {
            DataInputStream in = new DataInputStream(new BufferedInputStream(inflated, 1 << 17));
            for (int[] pass : isInterlaced ? ADAM7 : ONE_PASS) {
                int count = Math.ceilDiv(width - pass[0], pass[2]);
                byte[] row = new byte[pixel + rows.bytes(count)];
                byte[] above = row.clone();
                for (int y = pass[1]; y < height && count > 0; y += pass[3]) {
                    int filter = in.readByte();
                    in.readFully(row, pixel, row.length - pixel);
                    PngFilters.undo(filter, row, above, pixel);
                    rows.unpack(row, pixel, count, pass[0], pass[2], y);
                    byte[] next = above;
                    above = row;
                    row = next;
                }
            }
            Zlib.checkEnd(inflated);
        }
        return layout.picture(planes, layout.header(header.metadata()));
    }

    private Layout layout(int width, int height) {
        return new Layout(
                width,
                height,
                new NumberType(NumberType.Kind.UNSIGNED, depth),
                colours(),
                bands(),
                has(Png.ALPHA) ? Alpha.STRAIGHT : Alpha.NONE,
                colours(),
                false,
                key,
                Coding.PLAIN.withPalette(palette),
                options);
    }

    private static int[] palette(byte[] colours, byte[] alpha) {
        int[] palette = new int[colours.length / 3 * 4];
        for (int entry = 0; entry < palette.length / 4; entry++) {
            for (int channel = 0; channel < 3; channel++) {
                palette[4 * entry + channel] = Byte.toUnsignedInt(colours[3 * entry + channel]) * WORD_OF_BYTE;
            }
            palette[4 * entry + 3] = Byte.toUnsignedInt(entry < alpha.length ? alpha[entry] : -1) * WORD_OF_BYTE;
        }
        return palette;
    }

    private boolean has(int flag) {
        return (colourType & flag) != 0;
    }

    private int colours() {
        return has(Png.COLOUR) && !has(Png.PALETTE) ? 3 : 1;
    }

    private int bands() {
        return colours() + (has(Png.ALPHA) ? 1 : 0);
    }

    private PngChunks.Chunk required(String type) throws IOException {
        return PngChunks.find(chunks, type).orElseThrow(() -> Refusals.ofDamage("it has no chunk " + type));
    }
}
