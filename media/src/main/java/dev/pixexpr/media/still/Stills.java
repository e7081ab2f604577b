package dev.pixexpr.media.still;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.media.Input;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.ReadOptions;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the kinds of picture file that need no ffmpeg. */
public final class Stills {
    private Stills() {}

    /**
     * Takes over a file, whose pages are frames, or returns nothing if it is of another kind or a video. No sample is
     * decoded before it is asked for.
     */
    public static Optional<Input> open(SeekableByteChannel file, ReadOptions options) throws IOException {
        String start =
                new String(FileBytes.read(file, 0, Math.min(file.size(), PngChunks.SIGNATURE.length())), ISO_8859_1);
        if (start.equals(PngChunks.SIGNATURE)) {
            return Optional.of(Png.open(file, options));
        }
        if (start.startsWith("\u00ff\u00d8\u00ff")) {
            return Jpeg.open(file, options);
        }
        return Stream.of("II*\0", "MM\0*", "II+\0", "MM\0+").anyMatch(start::startsWith)
                ? Optional.of(Tiff.open(file, options))
                : Optional.empty();
    }

    /** Returns the metadata of a JPEG that {@link #open} has left to ffmpeg. A video has none. */
    public static Metadata jpegMetadata(SeekableByteChannel file) throws IOException {
        JpegFile jpeg = JpegFile.tryParse(FileBytes.start(file));
        return jpeg == null || jpeg.isFollowed() ? Metadata.NONE : JpegMetadata.read(jpeg);
    }
}
