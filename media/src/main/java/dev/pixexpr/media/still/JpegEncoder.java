package dev.pixexpr.media.still;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.io.PackedRows;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Compresses the samples of a JPEG. */
final class JpegEncoder {
    /** From this quality on, halved chroma would lose more than all else. */
    private static final int SHARP_QUALITY = 90;

    private static final int BEST_QUALITY = 100;
    private static final String TREE_FORMAT = "javax_imageio_jpeg_image_1.0";

    /** What the JDK encodes in the time that it takes to load libjpeg-turbo. */
    private static final long TURBO_PIXELS = 4_000_000;

    private static final AtomicLong PIXELS_SO_FAR = new AtomicLong();

    /** Loaded when it is first asked for. */
    private static final class Turbo {
        static final Optional<TurboEncoder> ENCODER = TurboEncoder.load();
    }

    private JpegEncoder() {}

    /** Returns what follows the metadata in the file. */
    static ByteBuffer encode(Picture picture, int quality) throws IOException {
        FrameType type = picture.frame().type();
        long pixels = (long) type.width() * type.height();
        boolean suitsTurbo = picture.bands().isEmpty()
                && pixels <= TurboEncoder.MAX_PIXELS
                && PIXELS_SO_FAR.addAndGet(pixels) >= TURBO_PIXELS;
        return withoutHeader(
                suitsTurbo && Turbo.ENCODER.isPresent()
                        ? Turbo.ENCODER.get().encode(picture.colours(), quality, halvesChroma(picture, quality))
                        : encodeWithJdk(picture, quality));
    }

    static byte[] encodeWithJdk(Picture picture, int quality) throws IOException {
        WritableRaster raster = interleave(picture);
        ImageWriter writer = JpegDecoder.ofJdk(ImageIO.getImageWritersByFormatName("jpeg"));
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionQuality(jdkQuality(quality));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            // A bare raster is written as it is.
            writer.write(
                    null,
                    raster.getNumBands() == 3
                            ? asYcc(raster, writer, halvesChroma(picture, quality) ? "2" : "1")
                            : new IIOImage(raster, null, null),
                    settings);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }

    /** libjpeg scales its tables by a whole percentage, and the JDK by a float. This float rounds as the percentage does. */
    private static float jdkQuality(int quality) {
        int percent = quality < BEST_QUALITY / 2 ? 5000 / quality : 2 * (BEST_QUALITY - quality);
        double scale = percent / 100.0 + 3e-5;
        return (float) (scale > 1 ? 0.5 / scale : 1 - scale / 2);
    }

    static ByteBuffer withoutHeader(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int start = 2;
        while ((file.get(start + 1) & 0xf0) == JpegFile.APP0) {
            start += 2 + file.getChar(start + 2);
        }
        return file.position(start);
    }

    private static WritableRaster interleave(Picture picture) throws Refusal {
        List<Plane> planes = picture.colours();
        FrameType type = picture.frame().type();
        JpegDecoder.checkSize(type.width(), type.height(), planes.size());
        PackedRows rows = new PackedRows(planes, Byte.SIZE, ByteOrder.BIG_ENDIAN);
        int rowBytes = rows.bytes(type.width());
        byte[] samples = new byte[rowBytes * type.height()];
        for (int y = 0; y < type.height(); y++) {
            rows.pack(y, samples, y * rowBytes);
        }
        // Adobe stores the absence of each ink.
        for (int at = 0; planes.size() == 4 && at < samples.length; at++) {
            samples[at] = (byte) ~samples[at];
        }
        return JpegDecoder.raster(samples, type.width(), type.height(), planes.size());
    }

    /** Chroma that was halved in the input stays so, since more would only take room, unless the best is asked for. */
    private static boolean halvesChroma(Picture picture, int quality) {
        return quality
                < (picture.metadata().block(JpegMetadata.HALF_CHROMA).isPresent() ? BEST_QUALITY : SHARP_QUALITY);
    }

    private static IIOImage asYcc(WritableRaster rgb, ImageWriter writer, String subsampling) throws IOException {
        BufferedImage image = JpegDecoder.rgb(rgb);
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        IIOMetadataNode tree = (IIOMetadataNode) metadata.getAsTree(TREE_FORMAT);
        IIOMetadataNode luma =
                (IIOMetadataNode) tree.getElementsByTagName("componentSpec").item(0);
        luma.setAttribute("HsamplingFactor", subsampling);
        luma.setAttribute("VsamplingFactor", subsampling);
        metadata.setFromTree(TREE_FORMAT, tree);
        return new IIOImage(image, null, metadata);
    }
}
