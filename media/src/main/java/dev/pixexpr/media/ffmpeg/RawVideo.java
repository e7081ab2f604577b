package dev.pixexpr.media.ffmpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.io.PackedRows;
import dev.pixexpr.media.io.Transfer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How pictures cross a pipe to or from ffmpeg: in the pixel format of its own that has the same samples. */
final class RawVideo {
    /** What a pipe holds. Java's streams copy through an array, which at this size stays in the cache. */
    private static final int PIECE = 1 << 16;

    private final Header header;
    private final Format format;

    /** ffmpeg has no planar gray with alpha, and its way from packed RGBA to planar goes through YUV. */
    private final boolean isPacked;

    private final byte[] buffer;

    RawVideo(Header header) {
        this.header = header;
        format = header.type().format();
        isPacked = header.hasAlpha()
                && format.family() != ColorFamily.YUV
                && (format.sample().equals(SampleType.U8) || format.sample().equals(SampleType.U16));
        buffer = new byte[isPacked ? header.type().plane(0).rowBytes() * (format.planeCount() + 1) : PIECE];
    }

    /** Returns ffmpeg's name for it. Not every name that this makes exists. */
    String pixelFormat() {
        if (!isPacked) {
            return planar(format, header.hasAlpha());
        }
        boolean bytes = format.sample().bytes() == 1;
        return format.family() == ColorFamily.GRAY ? (bytes ? "ya8" : "ya16le") : (bytes ? "rgba" : "rgba64le");
    }

    static String planar(Format format, boolean withAlpha) {
        SampleType sample = format.sample();
        String alpha = withAlpha ? "a" : "";
        String layout = switch (format.family()) {
            case GRAY -> withAlpha ? "ya" : "gray";
            case RGB -> "gbr" + alpha + "p";
            case YUV -> "yuv" + alpha + format.toString().replaceAll("YUV|P.*", "") + "p";
        };
        return sample.bytes() == 1 ? layout : layout + (sample.isFloat() ? "f" : "") + sample.bits() + "le";
    }

    /** Returns the four bytes by which ffmpeg 5.1 knows the pixel format in a container, or null if it has none. */
    byte @Nullable [] fourcc() {
        String name = pixelFormat();
        String known = switch (name) {
            case "gray" -> "Y800";
            case "yuv410p" -> "YUV9";
            case "yuv411p" -> "Y41B";
            case "yuv420p" -> "I420";
            case "yuv422p" -> "Y42B";
            case "yuv440p" -> "440P";
            case "yuv444p" -> "444P";
            case "rgba" -> "RGBA";
            case "rgba64le" -> "RBA@";
            default -> "";
        };
        if (!known.isEmpty()) {
            return known.getBytes(ISO_8859_1);
        }
        if (format.sample().isFloat() || name.matches("ya16le|yuv440.*|.*32le")) {
            return null;
        }
        return new byte[] {
            (byte) (format.family() == ColorFamily.RGB ? 'G' : 'Y'),
            (byte) ('0' + format.planeCount() + (header.hasAlpha() ? 1 : 0)),
            (byte) (10 * format.subsampleW() + format.subsampleH()),
            (byte) format.sample().bits()
        };
    }

    /** Returns false if the stream ends too soon. */
    boolean read(InputStream in, Picture picture) throws IOException {
        List<Plane> planes = planes(picture);
        if (isPacked) {
            PackedRows rows = packed(planes);
            for (int y = 0; y < header.type().height(); y++) {
                if (in.readNBytes(buffer, 0, buffer.length) < buffer.length) {
                    return false;
                }
                rows.unpack(buffer, 0, header.type().width(), 0, 1, y);
            }
            return true;
        }
        for (MemorySegment plane : Transfer.memory(planes)) {
            for (long offset = 0; offset < plane.byteSize(); offset += PIECE) {
                int length = (int) Math.min(PIECE, plane.byteSize() - offset);
                if (in.readNBytes(buffer, 0, length) < length) {
                    return false;
                }
                MemorySegment.copy(buffer, 0, plane, ValueLayout.JAVA_BYTE, offset, length);
            }
        }
        return true;
    }

    void write(OutputStream out, Picture picture) throws IOException {
        List<Plane> planes = planes(picture);
        if (isPacked) {
            PackedRows rows = packed(planes);
            for (int y = 0; y < header.type().height(); y++) {
                rows.pack(y, buffer, 0);
                out.write(buffer);
            }
            return;
        }
        for (MemorySegment plane : Transfer.memory(planes)) {
            for (long offset = 0; offset < plane.byteSize(); offset += PIECE) {
                int length = (int) Math.min(PIECE, plane.byteSize() - offset);
                MemorySegment.copy(plane, ValueLayout.JAVA_BYTE, offset, buffer, 0, length);
                out.write(buffer, 0, length);
            }
        }
    }

    private List<Plane> planes(Picture picture) {
        List<Plane> planes = picture.planes();
        if (!isPacked && format.family() == ColorFamily.RGB) {
            // Green, blue, red.
            Collections.rotate(planes.subList(0, 3), -1);
        }
        return planes;
    }

    private PackedRows packed(List<Plane> planes) {
        return new PackedRows(planes, format.sample().bits(), ByteOrder.LITTLE_ENDIAN);
    }
}
