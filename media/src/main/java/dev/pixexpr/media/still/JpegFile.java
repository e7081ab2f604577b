package dev.pixexpr.media.still;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The segments of one JPEG picture, taken apart into metadata and what a decoder needs. */
final class JpegFile {
    static final int START = 0xd8;
    static final int APP0 = 0xe0;
    static final int ADOBE = 0xee;
    static final int COMMENT = 0xfe;

    private static final int BASELINE = 0xc0;
    private static final int PROGRESSIVE = 0xc2;
    private static final int LOSSLESS = 0xc3;
    private static final int JPEG_LS = 0xf7;
    private static final Set<Integer> FRAMES = Set.of(
            BASELINE, 0xc1, PROGRESSIVE, LOSSLESS, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf, JPEG_LS);
    private static final int FIRST_RESTART = 0xd0;
    private static final int RESTARTS = 8;
    private static final int END = 0xd9;
    private static final int SCAN = 0xda;
    private static final int BLOCK_SIDE = 8;
    private static final int COEFFICIENTS = 64;

    /**
     * A segment.
     *
     * @param start where its data lies in the file
     */
    record Segment(int marker, int start, byte[] data) {
        boolean startsWith(String signature) {
            return data.length >= signature.length()
                    && new String(data, 0, signature.length(), ISO_8859_1).equals(signature);
        }

        byte[] after(int bytes) {
            return Arrays.copyOfRange(data, bytes, data.length);
        }
    }

    private final byte[] file;
    private final List<Segment> metadata = new ArrayList<>();
    private final List<ByteBuffer> essentials = new ArrayList<>();

    /** For each component by its identifier, a bit for each coefficient that a scan has given in full. */
    private final Map<Integer, Long> coefficients = new HashMap<>();

    private int process;
    private ByteBuffer frame = ByteBuffer.allocate(0);
    private long scanBytes;
    private boolean hasLostInterval;
    private int end;

    private JpegFile(byte[] file) {
        this.file = file;
    }

    /** Reads the picture that starts at an offset. A missing end marker is no fault, if every block is there. */
    static JpegFile parse(byte[] file, int offset) throws IOException {
        JpegFile jpeg = new JpegFile(file);
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int at = jpeg.nextMarker(offset + 2);
        while (at < file.length && jpeg.code(at) != END && jpeg.code(at) != START) {
            int code = jpeg.code(at);
            if (isRestart(code) || code == 1) {
                at = jpeg.nextMarker(at + 2);
                continue;
            }
            if (file.length - at < 4 || bytes.getChar(at + 2) < 2 || bytes.getChar(at + 2) > file.length - at - 2) {
                throw new EOFException();
            }
            int next = at + 2 + bytes.getChar(at + 2);
            Segment segment = new Segment(code, at + 4, Arrays.copyOfRange(file, at + 4, next));
            if ((code & 0xf0) == APP0 || code == COMMENT) {
                jpeg.metadata.add(segment);
            } else if (code == SCAN) {
                next = jpeg.readScan(segment.data, next);
            } else {
                jpeg.essentials.add(bytes.slice(at, next - at));
            }
            if (FRAMES.contains(code)) {
                jpeg.process = code;
                jpeg.frame = ByteBuffer.wrap(segment.data);
            }
            at = jpeg.nextMarker(next);
        }
        if (jpeg.scanBytes == 0 || jpeg.frame.limit() < 6 || jpeg.frame.limit() < 6 + 3 * jpeg.components()) {
            throw new EOFException();
        }
        jpeg.end = at < file.length && jpeg.code(at) == END ? at + 2 : at;
        return jpeg;
    }

    /** Reads the first picture of a file, or returns null if it is damaged. */
    static @Nullable JpegFile tryParse(byte[] file) {
        return tryParse(file, 0);
    }

    private static @Nullable JpegFile tryParse(byte[] file, int offset) {
        try {
            return parse(file, offset);
        } catch (IOException | IndexOutOfBoundsException _) {
            return null;
        }
    }

    /** Returns whether this starts a video of pictures one after another, or is of a kind that only ffmpeg decodes. */
    boolean isForFfmpeg() {
        if (process == LOSSLESS || process == JPEG_LS || frame.get(0) != Byte.SIZE) {
            return true;
        }
        if (!isFollowed() || find(APP0 + 2, JpegMetadata.MULTI_PICTURE).isPresent()) {
            return false;
        }
        // Cameras append previews, which are smaller, to pictures that have Exif data.
        return find(APP0 + 1, "").isEmpty()
                || (tryParse(file, nextMarker(end)) instanceof JpegFile second
                        && second.width() == width()
                        && second.height() == height());
    }

    /** Returns a whole segment that holds these parts. */
    static byte[] segment(int marker, byte[]... parts) {
        int length =
                Short.BYTES + Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteBuffer segment = ByteBuffer.allocate(2 + length)
                .put((byte) 0xff)
                .put((byte) marker)
                .putShort((short) length);
        Stream.of(parts).forEach(segment::put);
        return segment.array();
    }

    /** Refuses what the decoder cannot read, or would fill in without a word, before memory is taken for it. */
    void check() throws IOException {
        if (process > PROGRESSIVE || frame.get(0) != Byte.SIZE) {
            throw new Refusal(
                    "it is a JPEG of a rare kind: arithmetic, hierarchical, lossless or of 12 bits",
                    new Remedy.Other("convert it first, as with jpegtran"));
        }
        // Each block takes a bit at the least.
        if (scanBytes * Byte.SIZE < (long) (width() / BLOCK_SIDE) * (height() / BLOCK_SIDE)) {
            throw Refusals.ofClaim(width(), height());
        }
        if (hasLostInterval) {
            throw Refusals.ofDamage("the data between two restart markers is missing");
        }
        for (int component = 0; component < components(); component++) {
            if (coefficients.getOrDefault(identifier(component), 0L) != -1L) {
                throw Refusals.ofDamage("some of its scans are missing");
            }
        }
    }

    int width() {
        return frame.getChar(3);
    }

    int height() {
        return frame.getChar(1);
    }

    int components() {
        return Byte.toUnsignedInt(frame.get(5));
    }

    int identifier(int component) {
        return Byte.toUnsignedInt(frame.get(6 + 3 * component));
    }

    /** Returns whether the first component has more samples than the last, both across and down. */
    boolean hasHalfChroma() {
        int first = frame.get(7);
        int last = frame.get(4 + 3 * components());
        return first >> 4 > last >> 4 && (first & 0xf) > (last & 0xf);
    }

    List<Segment> metadata() {
        return metadata;
    }

    Optional<Segment> find(int marker, String signature) {
        return metadata.stream()
                .filter(segment -> segment.marker == marker && segment.startsWith(signature))
                .findFirst();
    }

    /** Returns whether another picture comes next in the file. */
    boolean isFollowed() {
        int next = nextMarker(end);
        return next < file.length - 2 && code(next) == START && file[next + 2] == -1;
    }

    /** Returns the picture without stray bytes, and with no metadata but the mark of JFIF, which says that colour is YCbCr. */
    byte[] bare() {
        byte[] jfif = segment(APP0, "JFIF\0\1\2\0\0\1\0\1\0\0".getBytes(ISO_8859_1));
        ByteBuffer bare = ByteBuffer.allocate(4
                + jfif.length
                + essentials.stream().mapToInt(ByteBuffer::remaining).sum());
        bare.putShort((short) (0xff00 | START)).put(jfif);
        essentials.forEach(part -> bare.put(part.duplicate()));
        return bare.putShort((short) (0xff00 | END)).array();
    }

    /** Returns whether the last scan ends in that many equal bytes, as when a camera fills up a buffer. */
    boolean isPadded(int bytes) {
        ByteBuffer last = essentials.getLast();
        return bytes <= last.limit()
                && IntStream.range(last.limit() - bytes, last.limit())
                        .allMatch(at -> last.get(at) == last.get(last.limit() - 1));
    }

    /** Returns where the scan ends. */
    private int readScan(byte[] header, int start) {
        int range = header.length - 3;
        if (process != PROGRESSIVE) {
            // These mean nothing here. Some phones write zeros, of which libjpeg would complain.
            ByteBuffer.wrap(header).put(range, new byte[] {0, COEFFICIENTS - 1, 0});
        }
        long given = (header[range + 2] & 0xf) == 0
                ? -1L << header[range] & -1L >>> (COEFFICIENTS - 1 - header[range + 1])
                : 0;
        for (int at = 1; at < range; at += 2) {
            coefficients.merge(Byte.toUnsignedInt(header[at]), given, (one, other) -> one | other);
        }
        int at = nextMarker(start);
        for (int interval = 0; at < file.length && isRestart(code(at)); interval++) {
            hasLostInterval |= code(at) != FIRST_RESTART + interval % RESTARTS;
            at = nextMarker(at + 2);
        }
        essentials.add(ByteBuffer.wrap(segment(SCAN, header)));
        essentials.add(ByteBuffer.wrap(file, start, at - start).slice());
        scanBytes += at - start;
        return at;
    }

    /** Returns the length of the file if there is none. */
    private int nextMarker(int start) {
        for (int at = start; at < file.length - 1; at++) {
            if (file[at] == -1 && file[at + 1] != 0 && file[at + 1] != -1) {
                return at;
            }
        }
        return file.length;
    }

    private int code(int at) {
        return Byte.toUnsignedInt(file[at + 1]);
    }

    private static boolean isRestart(int code) {
        return code >= FIRST_RESTART && code < FIRST_RESTART + RESTARTS;
    }
}
