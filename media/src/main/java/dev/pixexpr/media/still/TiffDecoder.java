package dev.pixexpr.media.still;

import dev.pixexpr.image.Plane;
import dev.pixexpr.media.NumberType;
import dev.pixexpr.media.io.PackedRows;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Tag;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads the blocks of a TIFF's page, which are strips or tiles, and hold all the bands or one each. */
final class TiffDecoder {
    private static final int SEPARATE = 2;
    private static final int LOWEST_BIT_FIRST = 2;

    /** Of a block's row, which is held as one array. */
    private static final long MAX_ROW_BYTES = 1 << 30;

    private final SeekableByteChannel file;
    private final Directory tags;
    private final Layout layout;
    private final TiffCompression compression;
    private final int predictor;
    private final int blockWidth;
    private final int blockHeight;
    private final int blockBands;
    private final long rowBytes;
    private final int across;
    private final int down;
    private final long[] offsets;
    private final long[] sizes;

    TiffDecoder(SeekableByteChannel file, Directory tags, Layout layout) throws IOException {
        this.file = file;
        this.tags = tags;
        this.layout = layout;
        compression = TiffCompression.of(tags);
        predictor = compression.predicts() ? tags.number(Tag.PREDICTOR, TiffPredictor.NONE) : TiffPredictor.NONE;
        int stripRows = tags.number(Tag.ROWS_PER_STRIP, 0);
        blockWidth = tags.number(Tag.TILE_WIDTH, layout.width());
        blockHeight =
                tags.number(Tag.TILE_HEIGHT, stripRows == 0 ? layout.height() : Math.min(stripRows, layout.height()));
        blockBands = tags.number(Tag.PLANAR, 1) == SEPARATE ? 1 : layout.bands();
        rowBytes = Math.ceilDiv((long) blockWidth * blockBands * layout.number().bits(), Byte.SIZE);
        if (blockWidth == 0 || blockHeight == 0 || rowBytes > MAX_ROW_BYTES) {
            throw Refusals.ofDamage("its tiles are " + blockWidth + "x" + blockHeight);
        }
        across = Math.ceilDiv(layout.width(), blockWidth);
        down = Math.ceilDiv(layout.height(), blockHeight);
        offsets = tags.numbers(tags.has(Tag.TILE_OFFSETS) ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS);
        sizes = tags.numbers(tags.has(Tag.TILE_SIZES) ? Tag.TILE_SIZES : Tag.STRIP_SIZES);
    }

    /** Refuses a page whose blocks are not all in the file, or cannot hold what they should. */
    void check() throws IOException {
        int bits = layout.number().bits();
        if (predictor > TiffPredictor.FLOATS
                || (predictor > TiffPredictor.NONE && (bits < Byte.SIZE || Integer.bitCount(bits) > 1))) {
            throw new IOException(
                    "it has the predictor " + predictor + ", which is not defined for " + layout.number());
        }
        if (compression == TiffCompression.OLD_JPEG && offsets.length == 0) {
            if (file.size() * compression.maxRatio < rowBytes * layout.height()) {
                throw Refusals.ofClaim(layout.width(), layout.height());
            }
            return;
        }
        if (offsets.length < blocks()) {
            throw Refusals.ofClaim(layout.width(), layout.height());
        }
        long fileSize = file.size();
        // Subsampled chroma makes the data as little as 3/8 of the samples.
        long ratio = compression.maxRatio * (tags.number(Tag.PHOTOMETRIC, 0) == Tiff.YCBCR ? 3L : 1L);
        for (int block = 0; block < blocks(); block++) {
            long size = size(block);
            if (offsets[block] < 0 || size < 0 || size > fileSize - offsets[block]) {
                throw new EOFException();
            }
            // A fax's row of any width may take one bit.
            long least = compression == TiffCompression.FAX
                    ? rows(block) / Byte.SIZE
                    : Math.ceilDiv(rowBytes * rows(block), ratio);
            if (!isLeftOut(block) && size < least) {
                throw Refusals.ofClaim(layout.width(), layout.height());
            }
        }
    }

    /** Fills the planes from a page that has been checked. */
    void decode(List<Plane> planes) throws IOException {
        int size = layout.number().bits() / Byte.SIZE;
        ByteOrder order =
                predictor == TiffPredictor.FLOATS ? ByteOrder.BIG_ENDIAN : TiffLayout.sampleOrder(tags, tags.order());
        int blockPlanes = planes.size() / layout.bands() * blockBands;
        byte[] row = new byte[(int) rowBytes];
        int block = 0;
        for (int first = 0; first < planes.size(); first += blockPlanes) {
            List<Plane> targets = planes.subList(first, first + blockPlanes);
            PackedRows packed = new PackedRows(targets, layout.number().bits(), order);
            for (int end = block + across * down; block < end; block++) {
                int left = block % across * blockWidth;
                int top = block / across % down * blockHeight;
                int count = Math.min(blockWidth, layout.width() - left);
                if (isLeftOut(block)) {
                    fillMissing(row, size, order);
                    for (int y = top; y < top + rows(block); y++) {
                        packed.unpack(row, 0, count, left, 1, y);
                    }
                    continue;
                }
                try (DataInputStream in = new DataInputStream(open(block))) {
                    for (int y = top; y < top + rows(block); y++) {
                        in.readFully(row);
                        if (predictor == TiffPredictor.INTEGERS) {
                            TiffPredictor.accumulate(row, size, blockBands, order);
                        } else if (predictor == TiffPredictor.FLOATS) {
                            TiffPredictor.restoreFloats(row, size, blockBands);
                        }
                        packed.unpack(row, 0, count, left, 1, y);
                    }
                    if (compression != TiffCompression.LZW && compression.predicts()) {
                        Zlib.checkEnd(in);
                    }
                }
            }
        }
    }

    private InputStream open(int block) throws IOException {
        byte[] bytes = FileBytes.read(file, offsets[block], size(block));
        if (compression == TiffCompression.JPEG) {
            return new ByteArrayInputStream(decodeJpeg(bytes));
        }
        if (compression == TiffCompression.WEBP) {
            return new ByteArrayInputStream(TiffPlugin.decodeWebp(bytes, blockWidth, blockBands));
        }
        if (tags.number(Tag.FILL_ORDER, 1) == LOWEST_BIT_FIRST) {
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) (Integer.reverse(bytes[at]) >>> (Integer.SIZE - Byte.SIZE));
            }
        }
        return compression.decompress(new ByteArrayInputStream(bytes));
    }

    /** The tables that all blocks share are a JPEG of their own, whose end and the block's start are cut out. */
    private byte[] decodeJpeg(byte[] block) throws IOException {
        byte[] tables = tags.bytes(Tag.JPEG_TABLES);
        JpegFile jpeg = JpegFile.parse(
                tables == null || tables.length < 4
                        ? block
                        : ByteBuffer.allocate(tables.length + block.length - 4)
                                .put(tables, 0, tables.length - 2)
                                .put(block, 2, block.length - 2)
                                .array(),
                0);
        jpeg.check();
        if (jpeg.width() != blockWidth
                || jpeg.components() != blockBands
                || layout.number().bits() != Byte.SIZE) {
            throw Refusals.ofDamage("a JPEG in it does not have the size of its block");
        }
        return JpegDecoder.samples(jpeg, blockBands >= 3 && tags.number(Tag.PHOTOMETRIC, 0) == Tiff.YCBCR);
    }

    /** GDAL leaves out a block that has only missing cells, or only zeros. */
    private boolean isLeftOut(int block) {
        return offsets[block] == 0 && block < sizes.length && sizes[block] == 0;
    }

    private void fillMissing(byte[] row, int size, ByteOrder order) {
        NumberType number = layout.number();
        double value = number.nearest(Objects.requireNonNullElse(layout.coding().noData(), 0.0));
        long bits = number.kind() != NumberType.Kind.FLOAT || size == Double.BYTES
                ? WideNumbers.raw(value, number)
                : size == Float.BYTES ? Float.floatToIntBits((float) value) : Float.floatToFloat16((float) value);
        boolean isPacked = number.bits() % Byte.SIZE != 0;
        Arrays.fill(row, (byte) 0);
        for (long at = 0; bits != 0 && at < (long) row.length * Byte.SIZE; at++) {
            int place = (int) (at % number.bits());
            int shift = isPacked || order == ByteOrder.BIG_ENDIAN ? number.bits() - 1 - place : place ^ 7;
            row[(int) (at / Byte.SIZE)] |= (byte) ((bits >>> shift & 1) << (7 - at % Byte.SIZE));
        }
    }

    private long blocks() {
        return (long) across * down * (layout.bands() / blockBands);
    }

    /** Returns the rows of a block that lie in the picture. */
    private int rows(int block) {
        return Math.min(blockHeight, layout.height() - block / across % down * blockHeight);
    }

    /** Old programs leave out the sizes of uncompressed blocks, or count a last strip as a whole one. */
    private long size(int block) {
        boolean isSized = block < sizes.length && (sizes[block] != 0 || offsets[block] == 0);
        long whole = rowBytes * rows(block);
        if (compression == TiffCompression.NONE && tags.number(Tag.PHOTOMETRIC, 0) != Tiff.YCBCR) {
            return isSized ? Math.min(sizes[block], whole) : whole;
        }
        return isSized ? sizes[block] : -1;
    }
}
