package dev.pixexpr.media.ffmpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Hdr;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Projection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the encoding ffmpeg reads from its pipe: uncompressed frames in Matroska (RFC 9559), which gives each its time and
 * carries HDR10's metadata and a projection. Frames that Matroska cannot hold go bare, at a constant rate.
 */
final class FrameFeed {
    private static final int EBML = 0x1A45DFA3;
    private static final int DOC_TYPE = 0x4282;
    private static final int SEGMENT = 0x18538067;
    private static final int INFO = 0x1549A966;
    private static final int TIMESTAMP_SCALE = 0x2AD7B1;
    private static final int TRACKS = 0x1654AE6B;
    private static final int TRACK_ENTRY = 0xAE;
    private static final int TRACK_NUMBER = 0xD7;
    private static final int TRACK_TYPE = 0x83;
    private static final int LANGUAGE = 0x22B59C;
    private static final int CODEC_ID = 0x86;
    private static final int DEFAULT_DURATION = 0x23E383;
    private static final int VIDEO = 0xE0;
    private static final int PIXEL_WIDTH = 0xB0;
    private static final int PIXEL_HEIGHT = 0xBA;
    private static final int DISPLAY_UNIT = 0x54B2;
    private static final int UNCOMPRESSED_FOURCC = 0x2EB524;
    private static final int STEREO_MODE = 0x53B8;
    private static final int PROJECTION = 0x7670;
    private static final int PROJECTION_TYPE = 0x7671;
    private static final int POSE_YAW = 0x7673;
    private static final int COLOUR = 0x55B0;
    private static final int MAX_CLL = 0x55BC;
    private static final int MASTERING_METADATA = 0x55D0;
    private static final int CLUSTER = 0x1F43B675;
    private static final int TIMESTAMP = 0xE7;
    private static final int BLOCK_GROUP = 0xA0;
    private static final int BLOCK = 0xA1;
    private static final int BLOCK_DURATION = 0x9B;

    private static final int UNKNOWN_ASPECT = 4;
    private static final int EQUIRECTANGULAR = 1;

    /** A size of eight bytes starts with the byte 1. */
    private static final long SIZE_MARK = 1L << 56;

    /** Track 1, at the time of its cluster, without flags. */
    private static final byte[] BLOCK_HEADER = {(byte) 0x81, 0, 0, 0};

    /** ffmpeg reads no larger block. */
    private static final long MAX_FRAME_BYTES = (1 << 28) - BLOCK_HEADER.length;

    private static final double NANOSECONDS = 1e9;

    private final Header header;
    private final RawVideo layout;
    private final byte @Nullable [] fourcc;
    private boolean hasBegun;

    FrameFeed(Header header) {
        this.header = header;
        layout = new RawVideo(header);
        fourcc = header.pictureBytes() <= MAX_FRAME_BYTES ? layout.fourcc() : null;
    }

    boolean carriesTimes() {
        return fourcc != null;
    }

    /** Returns the options of the input. */
    List<String> options() {
        FrameType type = header.type();
        return carriesTimes()
                ? List.of("-f", "matroska")
                : List.of(
                        "-f",
                        "rawvideo",
                        "-pixel_format",
                        layout.pixelFormat(),
                        "-video_size",
                        type.width() + "x" + type.height(),
                        "-framerate",
                        header.display().rate().toString());
    }

    /** Times are seconds from the first picture on. */
    void write(OutputStream out, Picture picture, double start, double duration) throws IOException {
        if (fourcc != null) {
            if (!hasBegun) {
                out.write(beginning(fourcc));
                hasBegun = true;
            }
            byte[] time = integer(TIMESTAMP, Math.round(start * NANOSECONDS));
            byte[] length = integer(BLOCK_DURATION, Math.round(duration * NANOSECONDS));
            long samples = header.pictureBytes();
            out.write(open(
                    CLUSTER, samples, time, open(BLOCK_GROUP, samples, length, open(BLOCK, samples, BLOCK_HEADER))));
        }
        layout.write(out, picture);
        out.flush();
    }

    private byte[] beginning(byte[] pixelFormat) {
        byte[] video = element(
                VIDEO,
                integer(PIXEL_WIDTH, header.type().width()),
                integer(PIXEL_HEIGHT, header.type().height()),
                integer(DISPLAY_UNIT, UNKNOWN_ASPECT),
                element(UNCOMPRESSED_FOURCC, pixelFormat),
                light(header.display().hdr()),
                projection(header.projection()));
        byte[] track = element(
                TRACK_ENTRY,
                integer(TRACK_NUMBER, 1),
                integer(TRACK_TYPE, 1),
                text(LANGUAGE, "und"),
                text(CODEC_ID, "V_UNCOMPRESSED"),
                integer(
                        DEFAULT_DURATION,
                        Math.round(NANOSECONDS / header.display().rate().value())),
                video);
        // All ones is the size of an element whose end is not known.
        return Bytes.join(
                element(EBML, text(DOC_TYPE, "matroska")),
                open(SEGMENT, SIZE_MARK - 1),
                element(INFO, integer(TIMESTAMP_SCALE, 1)),
                element(TRACKS, track));
    }

    /** The elements of each list have numbers that follow each other, in the order of {@link Hdr}. */
    private static byte[] light(Hdr hdr) {
        if (hdr.equals(Hdr.NONE)) {
            return new byte[0];
        }
        byte[][] levels = new byte[hdr.light().size()][];
        Arrays.setAll(levels, index -> integer(MAX_CLL + index, hdr.light().get(index)));
        byte[][] display = new byte[hdr.mastering().size()][];
        Arrays.setAll(
                display,
                index -> integer(
                        MASTERING_METADATA + 1 + index,
                        Double.doubleToLongBits(hdr.mastering().get(index))));
        return element(COLOUR, Bytes.join(levels), element(MASTERING_METADATA, display));
    }

    /** Pitch and roll have the numbers that follow yaw's. */
    private static byte[] projection(Projection projection) {
        byte[][] pose = new byte[projection.pose().size()][];
        Arrays.setAll(
                pose,
                index -> integer(
                        POSE_YAW + index,
                        Double.doubleToLongBits(projection.pose().get(index))));
        return Bytes.join(
                projection.stereoMode() == 0 ? new byte[0] : integer(STEREO_MODE, projection.stereoMode()),
                pose.length == 0
                        ? new byte[0]
                        : element(PROJECTION, integer(PROJECTION_TYPE, EQUIRECTANGULAR), Bytes.join(pose)));
    }

    private static byte[] integer(int id, long value) {
        return element(id, ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    private static byte[] text(int id, String value) {
        return element(id, value.getBytes(ISO_8859_1));
    }

    private static byte[] element(int id, byte[]... content) {
        return open(id, 0, content);
    }

    /** Returns the start of an element, of which so many more bytes follow. */
    private static byte[] open(int id, long following, byte[]... content) {
        byte[] start = Bytes.join(content);
        byte[] head = ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                .putInt(id)
                .putLong(SIZE_MARK + start.length + following)
                .array();
        return Bytes.join(Arrays.copyOfRange(head, Integer.numberOfLeadingZeros(id) / Byte.SIZE, head.length), start);
    }
}
