package dev.pixexpr.media.still;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.MetadataBlock;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Previews;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.Resolution;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Tag;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the segments of a JPEG that hold no samples. */
final class JpegMetadata {

    /** The name of a block that only says that chroma was 4:2:0. */
    static final String HALF_CHROMA = "4:2:0";

    static final String MULTI_PICTURE = "MPF\0";

    private static final int APP1 = JpegFile.APP0 + 1;
    private static final int APP2 = JpegFile.APP0 + 2;
    private static final int APP13 = JpegFile.APP0 + 13;
    private static final String JFIF = "JFIF\0";
    private static final String EXIF = "Exif\0";
    private static final String XMP = "http://ns.adobe.com/xap/1.0/\0";
    private static final String XMP_EXTENSION = "http://ns.adobe.com/xmp/extension/\0";
    private static final String ICC = "ICC_PROFILE\0";
    private static final String PHOTOSHOP = "Photoshop 3.0\0";

    /** What is written anew, thumbnails, the notice of a gain map, and signatures of the old samples. */
    private static final List<String> NOT_CARRIED = List.of(
            JFIF,
            EXIF,
            XMP,
            ICC,
            PHOTOSHOP,
            MULTI_PICTURE,
            "Adobe",
            "JFXX\0",
            "FPXR\0",
            "AVI1",
            "urn:iso:std:iso:ts:21496",
            "JP");

    /** A still photo of the same phone has the property too, with the value 0. */
    private static final Pattern MOTION = Pattern.compile("GCamera:(MotionPhoto|MicroVideo)(>|=[\"'])1");

    private static final int MAX_DATA = 0xffff - Short.BYTES;
    private static final int MAX_PIECES = 0xff;
    private static final int MAX_DENSITY = 0xffff;

    /** The tag that lists the pictures of a file, and the classes of two kinds among them. */
    private static final int PICTURE_LIST = 0xb002;

    private static final int UNDEFINED_PICTURE = 0;
    private static final int FURTHER_VIEW = 2;
    private static final int PICTURE_ENTRY_BYTES = 16;

    private JpegMetadata() {}

    static Metadata read(JpegFile jpeg) {
        Directory tags = Directory.ofExif(
                bareExif(jpeg.find(APP1, EXIF).map(JpegFile.Segment::data).orElse(null)));
        PhotoshopResources.putIn(tags, joined(jpeg, APP13, PHOTOSHOP, 0));
        byte[] xmp =
                jpeg.find(APP1, XMP).map(segment -> segment.after(XMP.length())).orElse(null);
        Metadata metadata = Metadata.of(Colour.UNKNOWN, joined(jpeg, APP2, ICC, 2), tags, xmp);
        Resolution density = jpeg.find(JpegFile.APP0, JFIF)
                .filter(segment -> segment.data().length >= 12)
                .map(segment -> ByteBuffer.wrap(segment.data()))
                .map(jfif -> Resolution.of(jfif.getChar(8), jfif.getChar(10), jfif.get(7)))
                .orElse(null);
        Resolution inExif = metadata.resolution();
        // Exif has fractions, where JFIF has whole numbers.
        if (density != null
                && (inExif == null
                        || (density.unit() != Resolution.Unit.NONE && !Arrays.equals(jfif(density), jfif(inExif))))) {
            metadata = metadata.withResolution(density);
        }
        return metadata.plus(blocks(jpeg, xmp == null ? "" : new String(xmp, ISO_8859_1)));
    }

    private static List<MetadataBlock> blocks(JpegFile jpeg, String xmp) {
        List<MetadataBlock> blocks = new ArrayList<>();
        boolean extendsWithPicture = xmp.contains("GImage:") || xmp.contains("GDepth:");
        List<JpegFile.Segment> carried = jpeg.metadata().stream()
                .filter(segment -> segment.marker() == JpegFile.COMMENT
                        || (NOT_CARRIED.stream().noneMatch(segment::startsWith)
                                && !(extendsWithPicture && segment.startsWith(XMP_EXTENSION))))
                .toList();
        // A picture may go on through further segments with the same marker.
        Set<Integer> withPictures = carried.stream()
                .filter(segment -> Previews.areIn(segment.data()))
                .map(JpegFile.Segment::marker)
                .collect(Collectors.toCollection(TreeSet::new));
        withPictures.forEach(marker -> blocks.add(MetadataBlock.bound("picture in " + name(marker))));
        for (JpegFile.Segment segment : carried) {
            if (!withPictures.contains(segment.marker())) {
                blocks.add(new MetadataBlock(
                        Jpeg.KIND,
                        name(segment.marker()),
                        segment.marker() == JpegFile.COMMENT ? MetadataBlock.Role.TEXT : MetadataBlock.Role.PRIVATE,
                        segment.data()));
            }
        }
        if (jpeg.hasHalfChroma()) {
            blocks.add(new MetadataBlock(Jpeg.KIND, HALF_CHROMA, MetadataBlock.Role.APPEARANCE, new byte[0]));
        }
        if (!appended(jpeg, UNDEFINED_PICTURE).isEmpty()) {
            blocks.add(MetadataBlock.bound("gain or depth map"));
        } else if (extendsWithPicture
                || (jpeg.isFollowed() && jpeg.find(APP2, MULTI_PICTURE).isEmpty())) {
            blocks.add(MetadataBlock.bound("second picture"));
        }
        if (MOTION.matcher(xmp).find()) {
            blocks.add(MetadataBlock.bound("appended video"));
        }
        return blocks;
    }

    private static String name(int marker) {
        return marker == JpegFile.COMMENT ? "COM" : "APP" + (marker - JpegFile.APP0);
    }

    /** Returns where the other views of a stereo pair or a panorama start in the file. */
    static List<Integer> furtherViews(JpegFile jpeg) {
        return appended(jpeg, FURTHER_VIEW);
    }

    /** By CIPA DC-007. */
    private static List<Integer> appended(JpegFile jpeg, int pictureClass) {
        List<Integer> offsets = new ArrayList<>();
        jpeg.find(APP2, MULTI_PICTURE).ifPresent(segment -> {
            Directory tags = Directory.ofExif(segment.after(MULTI_PICTURE.length()));
            ByteBuffer list = ByteBuffer.wrap(Objects.requireNonNullElse(tags.bytes(PICTURE_LIST), new byte[0]))
                    .order(tags.order());
            for (int at = PICTURE_ENTRY_BYTES; at + PICTURE_ENTRY_BYTES <= list.limit(); at += PICTURE_ENTRY_BYTES) {
                int found = list.getInt(at) >> Short.SIZE & 0xff;
                // 1 is a preview, and 5 a gain map that says what it is.
                if (found == pictureClass || (pictureClass == UNDEFINED_PICTURE && found > FURTHER_VIEW)) {
                    offsets.add(segment.start() + MULTI_PICTURE.length() + list.getInt(at + 8));
                }
            }
        });
        return offsets;
    }

    /** Returns Exif data without the signature that it has in a JPEG, and in some PNG files. */
    static byte @Nullable [] bareExif(byte @Nullable [] data) {
        int length = EXIF.length() + 1;
        return data != null && data.length > length && data[0] == 'E'
                ? Arrays.copyOfRange(data, length, data.length)
                : data;
    }

    /** Returns the data of several segments as one. If some bytes follow the signature, the first gives their order. */
    private static byte @Nullable [] joined(JpegFile jpeg, int marker, String signature, int numbering) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        jpeg.metadata().stream()
                .filter(segment -> segment.marker() == marker
                        && segment.startsWith(signature)
                        && segment.data().length > signature.length() + numbering)
                .sorted(Comparator.comparingInt(
                        segment -> numbering == 0 ? 0 : Byte.toUnsignedInt(segment.data()[signature.length()])))
                .forEach(segment -> whole.writeBytes(segment.after(signature.length() + numbering)));
        return whole.size() == 0 ? null : whole.toByteArray();
    }

    /** Returns the start of a file, up to its tables. */
    static byte[] write(Picture picture) throws IOException {
        Metadata metadata = picture.metadata();
        int bands = picture.colours().size();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(new byte[] {-1, (byte) JpegFile.START});
        Directory tags = metadata.tagsFor(Jpeg.KIND);
        Resolution resolution = metadata.resolution();
        if (bands < 4) {
            out.writeBytes(JpegFile.segment(JpegFile.APP0, ascii(JFIF + "\1\2"), jfif(resolution), new byte[2]));
        }
        if (resolution != null
                && !tags.has(Tag.X_RESOLUTION)
                && (bands == 4 || resolution.x() % 1 != 0 || resolution.y() % 1 != 0)) {
            resolution.putIn(tags);
        }
        byte[] resources = PhotoshopResources.takeFrom(tags);
        writeWhole(out, EXIF + "\0", tags.toExif(), "Exif");
        writeWhole(out, XMP, metadata.xmp(), "XMP");
        List<byte[]> profile =
                pieces(metadata.profileFor(bands == 1 ? "GRAY" : bands == 3 ? "RGB" : "CMYK"), ICC.length() + 2);
        if (profile.size() > MAX_PIECES) {
            throw new Refusal("JPEG cannot hold so large a colour profile", new Remedy.WriteAs("tif"));
        }
        for (int index = 0; index < profile.size(); index++) {
            out.writeBytes(JpegFile.segment(
                    APP2, ascii(ICC + (char) (index + 1) + (char) profile.size()), profile.get(index)));
        }
        pieces(resources, PHOTOSHOP.length())
                .forEach(piece -> out.writeBytes(JpegFile.segment(APP13, ascii(PHOTOSHOP), piece)));
        for (MetadataBlock block : metadata.blocks(MetadataBlock.Role.TEXT, MetadataBlock.Role.PRIVATE)) {
            if (block.kind().equals(Jpeg.KIND)) {
                int marker = block.role() == MetadataBlock.Role.TEXT
                        ? JpegFile.COMMENT
                        : JpegFile.APP0 + Integer.parseInt(block.name().substring("APP".length()));
                out.writeBytes(JpegFile.segment(marker, block.data()));
            }
        }
        for (Comment comment : Comment.foreignTo(Jpeg.KIND, metadata)) {
            pieces(comment.line().getBytes(UTF_8), 0)
                    .forEach(piece -> out.writeBytes(JpegFile.segment(JpegFile.COMMENT, piece)));
        }
        if (bands == 4) {
            // Version 100, no flags, and no transform.
            out.writeBytes(JpegFile.segment(JpegFile.ADOBE, ascii("Adobe\0d\0\0\0\0\0")));
        }
        return out.toByteArray();
    }

    private static void writeWhole(ByteArrayOutputStream out, String signature, byte @Nullable [] data, String name)
            throws Refusal {
        if (data != null) {
            if (signature.length() + data.length > MAX_DATA) {
                throw new Refusal(
                        "JPEG holds at most 64 KiB of " + name + " data, and there are " + data.length + " bytes",
                        new Remedy.WriteAs("png", "tif"),
                        new Remedy.Drop(ReadOptions.Part.METADATA));
            }
            out.writeBytes(JpegFile.segment(APP1, ascii(signature), data));
        }
    }

    private static List<byte[]> pieces(byte @Nullable [] data, int overhead) {
        List<byte[]> pieces = new ArrayList<>();
        for (int at = 0; data != null && at < data.length; at += MAX_DATA - overhead) {
            pieces.add(Arrays.copyOfRange(data, at, Math.min(data.length, at + MAX_DATA - overhead)));
        }
        return pieces;
    }

    /** Returns JFIF's unit and two densities. What they cannot hold is left to Exif. */
    private static byte[] jfif(@Nullable Resolution resolution) {
        ByteBuffer fields = ByteBuffer.allocate(5);
        if (resolution == null
                || DoubleStream.of(resolution.x(), resolution.y()).anyMatch(dots -> dots < 1 || dots > MAX_DENSITY)) {
            return fields.put((byte) 0).putShort((short) 1).putShort((short) 1).array();
        }
        return fields.put((byte) resolution.unit().ordinal())
                .putShort((short) Math.round(resolution.x()))
                .putShort((short) Math.round(resolution.y()))
                .array();
    }

    private static byte[] ascii(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
