package dev.pixexpr.media.still;

import dev.pixexpr.image.Format;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Animation;
import dev.pixexpr.media.Display;
import dev.pixexpr.media.Flattening;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.io.Adapter;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/**
 * PNG of every colour type and depth, animated or not. The JDK's zlib does the coding. Its ImageIO plugin is not used: it
 * checks no checksum, loses transparent colours, knows no animation, and writes unfiltered rows, which makes large files.
 *
 * @param animates whether to write the frames of any clip as an animation, and not only those of an animation
 */
record Png(boolean animates) implements StillCodec {
    static final String KIND = "PNG";

    /** The flags of a colour type. */
    static final int PALETTE = 1;

    static final int COLOUR = 2;
    static final int ALPHA = 4;

    static Input open(SeekableByteChannel file, ReadOptions options) throws IOException {
        return StillInput.open(file, () -> {
            List<PngChunks.Chunk> chunks = PngChunks.parse(FileBytes.all(file));
            PngDecoder decoder = new PngDecoder(chunks, options);
            if (!PngAnimation.isIn(chunks)) {
                return decoder.still();
            }
            if (options.page() != ReadOptions.ALL_PAGES) {
                throw new Refusal("it is an animation, which has no pages", new Remedy.OneFrame());
            }
            return new PngAnimation(decoder, chunks);
        });
    }

    @Override
    public void check(Header header) throws Refusal {
        Format format = Flattening.of(header).header().type().format();

        if (!format.sample().equals(SampleType.U8) && !format.sample().equals(SampleType.U16)) {
            throw new Refusal(
                    "PNG holds 8 or 16-bit integers, not " + format,
                    new Remedy.WriteAs("tif", "raw"),
                    new Remedy.UseFormat(header.type().format().withSample(SampleType.U16), true));
        }
    }

    @Override
    public Output create(WritableByteChannel file, Header header) throws IOException {
        Display display = header.display();
        Flattening flattening = Flattening.of(
                animates && display.animation() == null
                        ? header.withDisplay(display.animated(
                                display.rate(),
                                display.tick(),
                                new Animation(1, 1 / display.rate().value())))
                        : header);
        return new Adapter(new PngOutput(file, flattening.header()), flattening::flatten);
    }
}
