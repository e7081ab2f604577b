package dev.pixexpr.media.still;

import dev.pixexpr.media.Header;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Refusal;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kind of picture file that is written without ffmpeg. */
public sealed interface StillCodec permits Png, Jpeg, Tiff {

    /** Returns the codec that writes files with this extension, in lower case. The quality is JPEG's, 1 to 100. */
    static Optional<StillCodec> forExtension(String extension, @Nullable Integer quality) {
        return switch (extension) {
            case "png", "apng" -> Optional.of(new Png(extension.equals("apng")));
            case "jpg", "jpeg", "jpe", "jfif" ->
                Optional.of(new Jpeg(quality == null ? Jpeg.DEFAULT_QUALITY : quality));
            case "tif", "tiff" -> Optional.of(new Tiff());
            default -> Optional.empty();
        };
    }

    /** Returns whether it is JPEG, which has a quality and only 8 bits. */
    default boolean isJpeg() {
        return this instanceof Jpeg;
    }

    /** Refuses gray or RGB pictures that this kind of file cannot hold. */
    default void check(Header header) throws Refusal {}

    /** Takes over a channel, to write pictures that {@link #check} has accepted. For more than one it must be seekable. */
    Output create(WritableByteChannel file, Header header) throws IOException;
}
