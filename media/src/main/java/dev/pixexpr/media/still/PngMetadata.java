package dev.pixexpr.media.still;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.MetadataBlock;
import dev.pixexpr.media.Resolution;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the chunks of a PNG that hold no samples. */
final class PngMetadata {
    private static final String XMP = "XML:com.adobe.xmp";

    /** ImageMagick puts metadata in text under such keywords, as a name, a length and hexadecimal digits. */
    private static final String RAW_PROFILE = "Raw profile type ";

    private static final Set<String> COLOUR = Set.of("gAMA", "cHRM", "sRGB", "cICP", "mDCV", "cLLI");

    /** Chunks that are not marked as safe to copy, and still hold when the samples change. */
    private static final Set<String> APPEARANCE = Set.of("sCAL", "sTER", "pCAL", MetadataBlock.TIME);

    private static final int CENTIMETRES = 100;
    private static final double INCH_IN_METRES = 0.0254;

    private PngMetadata() {}

    static Metadata read(List<PngChunks.Chunk> chunks, int depth, int @Nullable [] palette) throws IOException {
        Colour colour = Colour.UNKNOWN;
        Resolution resolution = null;
        Map<String, byte[]> parts = new HashMap<>();
        List<MetadataBlock> blocks = new ArrayList<>();
        for (PngChunks.Chunk chunk : chunks) {
            String type = chunk.type();
            if (type.equals("cICP") && chunk.length() == 4) {
                colour = new Colour(chunk.data()[0] & 0xff, chunk.data()[1] & 0xff, Colour.UNSPECIFIED);
            }
            if (type.equals("iCCP")) {
                parts.put("icc", Zlib.inflate(chunk.data(), afterZero(chunk.data(), 0) + 1));
            } else if (type.equals("eXIf")) {
                parts.put("exif", chunk.data());
            } else if (type.equals("pHYs")) {
                resolution = chunk.length() == 9 ? resolution(chunk.buffer()) : null;
            } else if (type.equals("bKGD")) {
                background(chunk.data(), depth, palette).ifPresent(blocks::add);
            } else if (PngChunks.TEXTS.contains(type)) {
                readText(chunk, parts, blocks);
            } else if (COLOUR.contains(type) || APPEARANCE.contains(type)) {
                blocks.add(new MetadataBlock(
                        Png.KIND,
                        type,
                        COLOUR.contains(type) ? MetadataBlock.Role.COLOUR : MetadataBlock.Role.APPEARANCE,
                        chunk.data()));
            } else if (type.equals("gdAT")) {
                blocks.add(MetadataBlock.bound("gain map"));
            } else if (type.matches("[a-zA-Z]{3}[a-z]")) {
                blocks.add(new MetadataBlock(Png.KIND, type, MetadataBlock.Role.PRIVATE, chunk.data()));
            }
        }
        if (parts.containsKey("exif")) {
            // ImageMagick repeats the mark as text, and would turn the upright samples again.
            blocks.removeIf(block -> block.role() == MetadataBlock.Role.TEXT
                    && new String(block.data(), ISO_8859_1).startsWith("exif:Orientation\0"));
        }
        Directory tags = Directory.ofExif(JpegMetadata.bareExif(parts.get("exif")));
        PhotoshopResources.putIn(tags, parts.get("8bim"));
        Metadata metadata = Metadata.of(colour, parts.get("icc"), tags, parts.get("xmp"));
        return (resolution == null ? metadata : metadata.withResolution(resolution)).plus(blocks);
    }

    private static void readText(PngChunks.Chunk chunk, Map<String, byte[]> parts, List<MetadataBlock> blocks) {
        try {
            Comment comment = comment(chunk.type(), chunk.data());
            String raw = comment.keyword()
                    .replace(RAW_PROFILE, "")
                    .replace("APP1", "exif")
                    .replace("icm", "icc");
            if (comment.keyword().equals(XMP)) {
                parts.put("xmp", comment.text().getBytes(UTF_8));
            } else if (comment.keyword().startsWith(RAW_PROFILE)
                    && Set.of("exif", "xmp", "icc", "8bim").contains(raw)) {
                String digits =
                        comment.text().replaceFirst("^\\s*\\S+\\s+\\d+", "").replaceAll("\\s", "");
                parts.putIfAbsent(raw, HexFormat.of().parseHex(digits));
            } else {
                blocks.add(new MetadataBlock(Png.KIND, chunk.type(), MetadataBlock.Role.TEXT, chunk.data()));
            }
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException _) {
            // Viewers pass over damaged text, and it changes nothing that they show.
        }
    }

    static Comment comment(String type, byte[] data) throws IOException {
        int start = afterZero(data, 0);
        String keyword = new String(data, 0, start - 1, ISO_8859_1);
        boolean isInternational = type.equals("iTXt");
        boolean isCompressed = isInternational ? data[start] != 0 : type.equals("zTXt");
        // The language and the translated keyword are passed over.
        start = isInternational ? afterZero(data, afterZero(data, start + 2)) : isCompressed ? start + 1 : start;
        byte[] text = isCompressed ? Zlib.inflate(data, start) : Arrays.copyOfRange(data, start, data.length);
        return new Comment(keyword, new String(text, isInternational ? UTF_8 : ISO_8859_1));
    }

    /** Returns the chunks that come between the header and the palette. */
    static byte[] write(Metadata metadata, int colourType, int depth) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Colour colour = metadata.colour();
        if (metadata.block("cICP").isEmpty() && (colour.transfer() != Colour.UNSPECIFIED || colour.isWide())) {
            // What is not stated is as in sRGB.
            int primaries = colour.primaries() == Colour.UNSPECIFIED ? 1 : colour.primaries();
            int transfer = colour.transfer() == Colour.UNSPECIFIED ? 13 : colour.transfer();
            out.writeBytes(PngChunks.encode("cICP", new byte[] {(byte) primaries, (byte) transfer, 0, 1}));
        }
        byte[] icc = metadata.iccFor((colourType & Png.COLOUR) != 0 ? "RGB" : "GRAY");
        if (icc != null) {
            out.writeBytes(PngChunks.encode("iCCP", "ICC profile\0\0".getBytes(ISO_8859_1), Zlib.deflate(icc)));
        }
        if (metadata.resolution() != null) {
            out.writeBytes(PngChunks.encode("pHYs", physical(metadata.resolution())));
        }
        byte[] exif = metadata.tagsFor(Png.KIND).toExif();
        if (exif != null) {
            out.writeBytes(PngChunks.encode("eXIf", exif));
        }

        for (MetadataBlock block : metadata.blocks()) {
            if (block.name().equals("bKGD")) {
                out.writeBytes(background(block, colourType, depth));
            } else if (block.kind().equals(Png.KIND) && block.role() != MetadataBlock.Role.TEXT) {
                out.writeBytes(PngChunks.encode(block.name(), block.data()));
            }
        }
        return out.toByteArray();
    }

    /** Returns the chunks of text, which may come before or after the samples. */
    static byte[] writeText(Metadata metadata) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (metadata.xmp() != null) {
            out.writeBytes(international(XMP, metadata.xmp()));
        }
        for (MetadataBlock block : metadata.blocks(MetadataBlock.Role.TEXT)) {
            if (block.kind().equals(Png.KIND)) {
                out.writeBytes(PngChunks.encode(block.name(), block.data()));
            }
        }
        for (Comment comment : Comment.foreignTo(Png.KIND, metadata)) {
            out.writeBytes(international(comment.keyword(), comment.text().getBytes(UTF_8)));
        }
        return out.toByteArray();
    }

    private static byte[] international(String keyword, byte[] text) {
        return PngChunks.encode("iTXt", (keyword + "\0\0\0\0\0").getBytes(ISO_8859_1), text);
    }

    /** Whole dots per inch are no whole number to the metre, and are found again. */
    private static @Nullable Resolution resolution(ByteBuffer chunk) {
        double x = (double) Integer.toUnsignedLong(chunk.getInt());
        double y = (double) Integer.toUnsignedLong(chunk.getInt());
        if (chunk.get() == 0) {
            return Resolution.of(x, y, Resolution.Unit.NONE.ordinal());
        }
        return DoubleStream.of(x, y)
                        .allMatch(dots -> Math.rint(Math.rint(dots * INCH_IN_METRES) / INCH_IN_METRES) == dots)
                ? Resolution.of(
                        Math.rint(x * INCH_IN_METRES), Math.rint(y * INCH_IN_METRES), Resolution.Unit.INCH.ordinal())
                : Resolution.of(x / CENTIMETRES, y / CENTIMETRES, Resolution.Unit.CENTIMETRE.ordinal());
    }

    private static byte[] physical(Resolution resolution) {
        double scale = switch (resolution.unit()) {
            case NONE ->
                resolution.x() % 1 == 0 && resolution.y() % 1 == 0
                        ? 1
                        : 10_000 / Math.max(resolution.x(), resolution.y());
            case INCH -> 1 / INCH_IN_METRES;
            case CENTIMETRE -> CENTIMETRES;
        };
        return ByteBuffer.allocate(9)
                .putInt(Math.clamp(Math.round(resolution.x() * scale), 1, Integer.MAX_VALUE))
                .putInt(Math.clamp(Math.round(resolution.y() * scale), 1, Integer.MAX_VALUE))
                .put((byte) (resolution.unit() == Resolution.Unit.NONE ? 0 : 1))
                .array();
    }

    /** The background is carried as 16-bit RGB, since the output may have another colour type. */
    private static Optional<MetadataBlock> background(byte[] data, int depth, int @Nullable [] palette) {
        long[] rgb = new long[3];
        if (palette != null && data.length == 1 && (data[0] & 0xff) < palette.length / 4) {
            Arrays.setAll(rgb, channel -> palette[4 * (data[0] & 0xff) + channel]);
        } else if (data.length == 2 || data.length == 6) {
            long[] stored = Field.of(Field.SHORT, data).numbers();
            Arrays.setAll(rgb, channel -> stored[channel % stored.length] * 0xffff / ((1 << depth) - 1));
        } else {
            return Optional.empty();
        }
        return Optional.of(new MetadataBlock(
                Png.KIND,
                "bKGD",
                MetadataBlock.Role.APPEARANCE,
                Field.of(Field.SHORT, rgb).data()));
    }

    private static byte[] background(MetadataBlock block, int colourType, int depth) {
        long[] rgb = LongStream.of(Field.of(Field.SHORT, block.data()).numbers())
                .map(value -> value >> (Short.SIZE - depth))
                .toArray();
        return (colourType & Png.PALETTE) != 0
                ? new byte[0]
                : PngChunks.encode(
                        "bKGD",
                        Field.of(Field.SHORT, (colourType & Png.COLOUR) != 0 ? rgb : new long[] {rgb[1]})
                                .data());
    }

    private static int afterZero(byte[] data, int start) {
        int at = start;
        while (data[at] != 0) {
            at++;
        }
        return at + 1;
    }
}
