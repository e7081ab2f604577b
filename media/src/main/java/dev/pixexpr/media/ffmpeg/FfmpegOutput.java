package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.SignalRange;
import dev.pixexpr.media.Timing;
import dev.pixexpr.media.io.Opacity;
import dev.pixexpr.media.still.ExifForm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file that ffmpeg encodes, or numbered ones. ffmpeg starts with the first picture, which tells the range and the time. */
final class FfmpegOutput implements Output {
    private record Begun(Encoding encoding, Encoder encoder, Metadata metadata) {}

    private final FfmpegWriter writer;
    private final Path folder;
    private final String name;
    private final boolean isNumbered;
    private @Nullable Begun begun;
    private boolean isClosed;

    FfmpegOutput(FfmpegWriter writer, Path folder, String name, boolean isNumbered) {
        this.writer = writer;
        this.folder = folder;
        this.name = name;
        this.isNumbered = isNumbered;
    }

    @Override
    public void write(long index, Picture picture) throws IOException {
        Begun running = begin(picture);
        if (index > 0 && !isNumbered && running.encoding.pace() == Encoding.Pace.NONE) {
            throw Refusal.ofMoreFrames();
        }
        EncoderOptions options = running.encoding.options();
        if (options.needsPalette() && options.get("pix_fmt") == null && Opacity.isPartial(picture)) {
            throw new Refusal(
                    "a pixel of a GIF is opaque or transparent, and these are in between",
                    new Remedy.WriteAs("webp", "apng"),
                    new Remedy.Encode("pix_fmt", "pal8"),
                    new Remedy.DropAlpha());
        }
        running.encoder.write(index, picture);
    }

    private synchronized Begun begin(Picture first) throws IOException {
        if (isClosed) {
            throw new ClosedChannelException();
        }
        if (begun == null) {
            Encoding encoding = writer.encoding(SignalRange.of(first.frame()));
            List<String> output = new ArrayList<>();
            if (isNumbered) {
                output.addAll(
                        List.of("-start_number", Long.toString(encoding.header().firstNumber())));
            } else if (encoding.pace() == Encoding.Pace.NONE) {
                // Or a percent sign in the name would start a pattern.
                output.addAll(List.of("-update", "1"));
            }
            output.add(Tool.file(name));
            Timing timing = first.timing();
            begun = new Begun(
                    encoding,
                    new Encoder(encoding, timing == null ? 0 : timing.seconds(), false, folder, output),
                    first.metadata());
        }
        return begun;
    }

    @Override
    public void finish() throws IOException {
        Begun running = Objects.requireNonNull(begun);
        running.encoder.finish();
        Path file = folder.resolve(name);
        if (!running.encoding.options().takesMetadata() || !Files.isRegularFile(file)) {
            return;
        }
        Metadata metadata =
                running.metadata.withExif(ExifForm.of(running.metadata).toExif());
        if (metadata.icc() != null || metadata.exif() != null || metadata.xmp() != null) {
            byte[] bare = Files.readAllBytes(file);
            Webp webp = Webp.of(ByteBuffer.wrap(bare));
            Files.write(file, webp == null ? AvifTags.add(bare, metadata) : webp.with(metadata));
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        if (begun != null) {
            begun.encoder.close();
        }
    }
}
