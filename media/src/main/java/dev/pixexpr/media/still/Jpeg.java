package dev.pixexpr.media.still;

import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Flattening;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.io.Transfer;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * JPEG of 8 bits, as gray, RGB or CMYK. The JDK's libjpeg does the coding, and never sees the metadata: it would apply a
 * profile, and fail at a flaw in it.
 *
 * @param quality 1 to 100, for writing
 */
record Jpeg(int quality) implements StillCodec {
    static final String KIND = "JPEG";
    static final int DEFAULT_QUALITY = 95;

    private static final int MAX_SIDE = 65_500;

    /** Returns nothing for a video of pictures one after another, or a kind that only ffmpeg decodes. */
    static Optional<Input> open(SeekableByteChannel file, ReadOptions options) throws IOException {
        byte[] start = FileBytes.start(file);
        JpegFile first = JpegFile.tryParse(start);
        if (first != null && first.isForFfmpeg()) {
            return Optional.empty();
        }
        return Optional.of(StillInput.open(file, () -> {
            byte[] bytes = start.length == file.size() ? start : FileBytes.all(file);
            List<JpegFile> views =
                    new ArrayList<>(List.of(first != null && bytes == start ? first : JpegFile.parse(bytes, 0)));
            for (int offset : JpegMetadata.furtherViews(views.getFirst())) {
                views.add(JpegFile.parse(bytes, offset));
            }
            List<Header> headers = new ArrayList<>();
            for (JpegFile view : views) {
                headers.add(JpegDecoder.header(view));
            }
            List<Integer> chosen = StillInput.choose(
                    headers.stream()
                            .map(view -> StillInput.upright(view).shape())
                            .toList(),
                    options);
            return new StillInput.Pages() {
                @Override
                public Header header() {
                    return headers.get(chosen.getFirst()).withFrames(0, chosen.size());
                }

                @Override
                public Picture decode(int page) throws IOException {
                    return JpegDecoder.picture(views.get(chosen.get(page)), headers.get(chosen.get(page)));
                }
            };
        }));
    }

    @Override
    public void check(Header header) throws Refusal {
        FrameType type = Flattening.keepingInks(header).header().type();
        Format format = type.format();

        if (!format.sample().equals(SampleType.U8)) {
            throw new Refusal(
                    "JPEG holds 8-bit integers, not " + format,
                    new Remedy.WriteAs("png", "tif"),
                    new Remedy.UseFormat(format.withSample(SampleType.U8), true));
        }
        if (Math.max(type.width(), type.height()) > MAX_SIDE) {
            throw new Refusal("JPEG holds at most 65,500 pixels a side", new Remedy.WriteAs("png", "tif"));
        }
        if (header.metadata().coding().noData() != null) {
            throw new Refusal(
                    "JPEG cannot mark missing cells",
                    new Remedy.WriteAs("png", "tif"),
                    new Remedy.Drop(ReadOptions.Part.NO_DATA));
        }
        if (header.hasAlpha()) {
            throw new Refusal("JPEG cannot hold alpha", new Remedy.WriteAs("png", "tif"), new Remedy.DropAlpha());
        }
    }

    @Override
    public Output create(WritableByteChannel file, Header header) {
        return new Output() {
            @Override
            public void write(long index, Picture picture) throws IOException {
                if (index > 0) {
                    throw Refusal.ofMoreFrames();
                }
                FileBytes.write(file, JpegMetadata.write(picture));
                Transfer.write(file, JpegEncoder.encode(picture, quality));
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
