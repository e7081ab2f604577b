package dev.pixexpr.media.still;

import dev.pixexpr.image.Plane;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Coding;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.NumberType;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.io.PackedRows;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.DirectoryWriter;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a TIFF of deflated strips, with a page for each picture. The directories come last, so that only then need it
 * be known whether the file must be a BigTIFF.
 */
final class TiffOutput implements Output {
    /** Of a classic TIFF, whose offsets have 32 bits. */
    private static final long MAX_BYTES = 0xffff_ffffL;

    private static final int WORD_MAX = 0xffff;

    private final WritableByteChannel file;
    private final Header header;

    private final List<Directory> pages = new ArrayList<>();

    /** What follows the header. It is held back while there is one page, so that a pipe can take that. */
    private final List<byte[]> unwritten = new ArrayList<>();

    private long position = DirectoryWriter.HEADER_BYTES;
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private @Nullable Field makerNote;

    TiffOutput(WritableByteChannel file, Header header) {
        this.file = file;
        this.header = header;
    }

    @Override
    public void write(long index, Picture picture) throws IOException {
        Coding coding = picture.metadata().coding();
        Stored stored = Stored.asInSource(picture);
        int photometric = coding.isCmyk()
                ? Tiff.INKS
                : coding.palette() != null && picture.colours().size() == 1
                        ? Tiff.PALETTE
                        : picture.frame().planes().size() == 3 ? Tiff.RGB : Tiff.BLACK_IS_ZERO;
        String space = photometric == Tiff.INKS ? "CMYK" : photometric == Tiff.BLACK_IS_ZERO ? "GRAY" : "RGB";
        Directory tags = TiffMetadata.write(picture.metadata(), space);
        if (pages.isEmpty()) {
            keepMakerNote(tags);
        }
        describe(picture, stored, photometric, tags);
        addStrips(stored, tags);
        pages.add(tags);
        if (pages.size() == 2) {
            Refusals.seekable(file).position(0);
            FileBytes.write(file, new byte[DirectoryWriter.HEADER_BYTES]);
        }
        if (pages.size() > 1) {
            flush();
        }
    }

    @Override
    public void finish() throws IOException {
        add(new byte[(int) (position % 2)]);
        DirectoryWriter writer = new DirectoryWriter(order, false, position, makerNote);
        long first = addPages(writer, Field.LONG);
        if (position + writer.bytes().length > MAX_BYTES) {
            writer = new DirectoryWriter(order, true, position, makerNote);
            first = addPages(writer, Field.LONG8);
        }
        add(writer.bytes());
        if (pages.size() > 1) {
            flush();
            Refusals.seekable(file).position(0);
        }
        FileBytes.write(file, writer.header(first));
        flush();
        close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void keepMakerNote(Directory tags) {
        makerNote = tags.pinned().orElse(null);
        if (makerNote != null) {
            order = tags.order();
            add(new byte[makerNote.place() - (int) position]);
            add(makerNote.data(order));
        }
    }

    private void describe(Picture picture, Stored stored, int photometric, Directory tags) {
        NumberType number = stored.number();
        List<Plane> bands = picture.planesAsStored();
        tags.put(Tag.WIDTH, Field.of(Field.LONG, stored.type().width()));
        tags.put(Tag.HEIGHT, Field.of(Field.LONG, stored.type().height()));
        tags.put(Tag.SAMPLES, Field.of(Field.SHORT, bands.size()));
        tags.put(
                Tag.BITS,
                Field.of(
                        Field.SHORT,
                        bands.stream().mapToLong(_ -> number.bits()).toArray()));
        tags.put(
                Tag.SAMPLE_FORMAT,
                Field.of(
                        Field.SHORT,
                        bands.stream()
                                .mapToLong(_ -> number.kind().ordinal() + 1)
                                .toArray()));
        tags.put(Tag.PHOTOMETRIC, Field.of(Field.SHORT, photometric));
        tags.put(Tag.PLANAR, Field.of(Field.SHORT, 1));
        int alpha = header.alpha() == Alpha.PREMULTIPLIED ? Tiff.ASSOCIATED_ALPHA : Tiff.UNASSOCIATED_ALPHA;
        long[] extras = bands.stream()
                .skip(photometric == Tiff.INKS ? 4 : picture.frame().planes().size())
                .mapToLong(band -> band == picture.alpha() ? alpha : 0)
                .toArray();
        if (extras.length > 0) {
            tags.put(Tag.EXTRA_SAMPLES, Field.of(Field.SHORT, extras));
        }
        int[] palette = picture.metadata().coding().palette();
        if (palette != null && photometric == Tiff.PALETTE) {
            tags.put(Tag.COLOUR_MAP, colourMap(palette, 1 << number.bits()));
        }
        if (stored.noData() != null) {
            tags.put(Tag.GDAL_NO_DATA, Field.of(spelling(stored.noData())));
        }
    }

    /** A number that the program has made, and that has no colour, gets the gray of its value. */
    private static Field colourMap(int[] palette, int entries) {
        long[] map = new long[3 * entries];
        Arrays.setAll(map, at -> {
            int entry = at % entries;
            return 4 * entry < palette.length
                    ? palette[4 * entry + at / entries]
                    : (long) entry * WORD_MAX / (entries - 1);
        });
        return Field.of(Field.SHORT, map);
    }

    /** As GDAL spells it. */
    private static String spelling(double noData) {
        return noData % 1 == 0 && Math.abs(noData) <= 0x1p64
                ? new BigDecimal(noData).toPlainString()
                : Double.toString(noData).replace("Infinity", "inf").toLowerCase(Locale.ROOT);
    }

    private void addStrips(Stored stored, Directory tags) {
        int height = stored.type().height();
        int rowBytes = stored.rows(order).bytes(stored.type().width());
        int stripRows = Math.clamp(Zlib.PIECE_BYTES / rowBytes, 1, height);
        NumberType number = stored.number();
        // Every reader knows the predictor for these. Some do not know it for wider samples.
        boolean predicts = number.kind() != NumberType.Kind.FLOAT
                && (number.bits() == Byte.SIZE || number.bits() == Short.SIZE)
                && !tags.has(Tag.COLOUR_MAP);
        List<byte[]> strips = IntStream.range(0, Math.ceilDiv(height, stripRows))
                .parallel()
                .mapToObj(strip -> {
                    PackedRows rows = stored.rows(TiffLayout.sampleOrder(tags, order));
                    byte[] row = new byte[rowBytes];
                    ByteBuffer bytes = ByteBuffer.allocate(Math.min(stripRows, height - strip * stripRows) * rowBytes);
                    for (int y = strip * stripRows; bytes.hasRemaining(); y++) {
                        rows.pack(y, row, 0);
                        if (predicts) {
                            TiffPredictor.differentiate(
                                    row,
                                    number.bits() / Byte.SIZE,
                                    stored.planes().size(),
                                    order);
                        }
                        bytes.put(row);
                    }
                    return Zlib.deflate(bytes.array());
                })
                .toList();
        tags.put(Tag.COMPRESSION, Field.of(Field.SHORT, TiffCompression.DEFLATE_CODE));
        if (predicts) {
            tags.put(Tag.PREDICTOR, Field.of(Field.SHORT, TiffPredictor.INTEGERS));
        }
        tags.put(Tag.ROWS_PER_STRIP, Field.of(Field.LONG, stripRows));
        tags.put(
                Tag.STRIP_SIZES,
                Field.of(
                        Field.LONG,
                        strips.stream().mapToLong(strip -> strip.length).toArray()));
        long[] offsets = new long[strips.size()];
        Arrays.setAll(offsets, strip -> add(strips.get(strip)));
        tags.put(Tag.STRIP_OFFSETS, Field.of(Field.LONG8, offsets));
    }

    /** The last goes first, since each needs the offset of the next. Returns that of the first page. */
    private long addPages(DirectoryWriter writer, int offsetType) {
        long next = 0;
        for (Directory page : pages.reversed()) {
            Directory tags = page.copy();
            tags.put(Tag.STRIP_OFFSETS, Field.of(offsetType, page.numbers(Tag.STRIP_OFFSETS)));
            next = writer.add(tags, next);
        }
        return next;
    }

    /** Returns the offset that the bytes will have. */
    private long add(byte[] bytes) {
        unwritten.add(bytes);
        position += bytes.length;
        return position - bytes.length;
    }

    private void flush() throws IOException {
        for (byte[] bytes : unwritten) {
            FileBytes.write(file, bytes);
        }
        unwritten.clear();
    }
}
