package dev.pixexpr.media.still;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.pixexpr.image.Format;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Coding;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.io.PackedRows;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.plugins.jpeg.JPEGImageReadParam;
import javax.imageio.plugins.jpeg.JPEGQTable;
import javax.imageio.stream.ImageInputStream;

/** Decodes a JPEG to the same samples as libjpeg does. */
final class JpegDecoder {
    private static final Pattern LEFT_OVER = Pattern.compile("(\\d{1,9}) extraneous bytes");

    /** Encoders leave a few bytes before a marker. More are left when the decoder has lost its way. */
    private static final int HARMLESS_BYTES = 8;

    private static final int ADOBE_TRANSFORM = 11;
    private static final int NEUTRAL = 128;
    private static final int HALF = 1 << 15;

    private JpegDecoder() {}

    static Header header(JpegFile jpeg) throws IOException {
        jpeg.check();
        int bands = jpeg.components();
        if (bands != 1 && bands != 3 && bands != 4) {
            throw new IOException("it has " + bands + " components, and so is not gray, colour or CMYK");
        }
        return Header.ofStills(
                Header.checkedType(Format.of(bands == 3 ? "RGB24" : "GRAY8"), jpeg.width(), jpeg.height()),
                Alpha.NONE,
                bands == 4 ? 3 : 0,
                JpegMetadata.read(jpeg).withCoding(bands == 4 ? Coding.CMYK : Coding.PLAIN),
                1);
    }

    static Picture picture(JpegFile jpeg, Header header) throws IOException {
        int bands = jpeg.components();
        Optional<byte[]> adobe = jpeg.find(JpegFile.ADOBE, "Adobe")
                .map(JpegFile.Segment::data)
                .filter(data -> data.length > ADOBE_TRANSFORM);
        boolean isYcc = (bands == 3 && jpeg.find(JpegFile.APP0, "JFIF").isPresent())
                || (bands > 1
                        && adobe.map(data -> data[ADOBE_TRANSFORM] != 0)
                                .orElse(bands == 3 && jpeg.identifier(0) != 'R'));
        byte[] samples = samples(jpeg, isYcc);
        // Adobe stores the absence of each ink. Its YCCK is made from the first three inks themselves.
        for (int band = isYcc ? 3 : 0; bands == 4 && adobe.isPresent() && band < bands; band++) {
            for (int at = band; at < samples.length; at += bands) {
                samples[at] = (byte) ~samples[at];
            }
        }
        Picture picture = Picture.allocate(header);
        PackedRows rows = new PackedRows(picture.colours(), Byte.SIZE, ByteOrder.BIG_ENDIAN);
        for (int y = 0; y < jpeg.height(); y++) {
            rows.unpack(samples, y * rows.bytes(jpeg.width()), jpeg.width(), 0, 1, y);
        }
        return picture;
    }

    /** Returns the pixels of a checked picture, row after row. If they are YCbCr, the first three samples become RGB. */
    static byte[] samples(JpegFile jpeg, boolean isYcc) throws IOException {
        checkSize(jpeg.width(), jpeg.height(), jpeg.components());
        ImageReader reader = ofJdk(ImageIO.getImageReadersByFormatName("jpeg"));
        List<String> complaints = new ArrayList<>();
        reader.addIIOReadWarningListener((_, complaint) -> complaints.add(complaint));
        byte[] samples;
        try (ImageInputStream in = new ByteArrayImageInputStream(jpeg.bare())) {
            reader.setInput(in, true, true);
            JPEGImageReadParam settings = usualTables();
            // The codec converts three components as it goes, and gives a raster as it is stored.
            Raster raster;
            if (isYcc && jpeg.components() == 3) {
                settings.setDestination(
                        rgb(raster(new byte[jpeg.width() * jpeg.height() * 3], jpeg.width(), jpeg.height(), 3)));
                raster = reader.read(0, settings).getRaster();
            } else {
                raster = reader.readRaster(0, settings);
            }
            samples = ((DataBufferByte) raster.getDataBuffer()).getData();
        } finally {
            reader.dispose();
        }
        for (String complaint : complaints) {
            // The decoder fills what is missing with gray, and only warns.
            Matcher extra = LEFT_OVER.matcher(complaint);
            int count = extra.find() ? Integer.parseInt(extra.group(1)) : Integer.MAX_VALUE;
            if (count > HARMLESS_BYTES && !jpeg.isPadded(count)) {
                throw Refusals.ofDamage(complaint);
            }
        }
        if (isYcc && jpeg.components() > 3) {
            toRgb(samples, jpeg.components());
        }
        return samples;
    }

    static WritableRaster raster(byte[] samples, int width, int height, int bands) {
        return Raster.createInterleavedRaster(
                new DataBufferByte(samples, samples.length),
                width,
                height,
                width * bands,
                bands,
                IntStream.range(0, bands).toArray(),
                null);
    }

    /** Returns an image that the codec takes for sRGB, and so does not convert. */
    static BufferedImage rgb(WritableRaster raster) {
        ColorSpace space = ColorSpace.getInstance(ColorSpace.CS_sRGB);
        return new BufferedImage(
                new ComponentColorModel(space, false, false, Transparency.OPAQUE, DataBuffer.TYPE_BYTE),
                raster,
                false,
                null);
    }

    /** The JDK's codec keeps a picture in one array. */
    static void checkSize(int width, int height, int bands) throws Refusal {
        if ((long) width * height * bands >= Integer.MAX_VALUE) {
            throw new Refusal("a JPEG of more than 2^31 samples is past the limit");
        }
    }

    /** Returns the JDK's own codec, whatever plugins the class path has, so that every host gives the same bytes. */
    static <T> T ofJdk(Iterator<T> codecs) {
        T codec = codecs.next();
        while (!codec.getClass().getModule().equals(ImageIO.class.getModule())) {
            codec = codecs.next();
        }
        return codec;
    }

    /** A webcam's frames leave out Huffman tables that are those of the standard. A file's own tables replace these. */
    private static JPEGImageReadParam usualTables() {
        JPEGImageReadParam settings = new JPEGImageReadParam();
        settings.setDecodeTables(
                new JPEGQTable[] {JPEGQTable.K1Luminance, JPEGQTable.K2Chrominance},
                new JPEGHuffmanTable[] {JPEGHuffmanTable.StdDCLuminance, JPEGHuffmanTable.StdDCChrominance},
                new JPEGHuffmanTable[] {JPEGHuffmanTable.StdACLuminance, JPEGHuffmanTable.StdACChrominance});
        return settings;
    }

    /** By the matrix of JFIF, in 16 fractional bits. */
    private static void toRgb(byte[] samples, int step) {
        for (int at = 0; at < samples.length; at += step) {
            int luma = samples[at] & 0xff;
            int blue = (samples[at + 1] & 0xff) - NEUTRAL;
            int red = (samples[at + 2] & 0xff) - NEUTRAL;
            samples[at] = clamp(luma + ((91_881 * red + HALF) >> 16));
            samples[at + 1] = clamp(luma + ((-22_554 * blue - 46_802 * red + HALF) >> 16));
            samples[at + 2] = clamp(luma + ((116_130 * blue + HALF) >> 16));
        }
    }

    private static byte clamp(int value) {
        return (byte) Math.max(0, Math.min(value, 0xff));
    }
}
