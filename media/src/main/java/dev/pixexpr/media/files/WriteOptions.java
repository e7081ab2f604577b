package dev.pixexpr.media.files;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How files are to be written, where there is a choice.
 *
 * @param encoder ffmpeg's options without their dashes; if there are any, ffmpeg writes the file
 * @param jpegQuality 1 to 100, or null for the default
 * @param isPart whether the frames are only some of a clip's, so that numbered files beside them may be the others
 * @param dropsExtras whether streams and the like that a file cannot keep are left out, where they would be refused
 */
public record WriteOptions(
        Map<String, String> encoder, @Nullable Integer jpegQuality, boolean isPart, boolean dropsExtras)
        implements Serializable {
    public static final WriteOptions DEFAULT = new WriteOptions(Map.of(), null, false, false);

    /** Returns these options for a file that is no JPEG. */
    public WriteOptions withoutQuality() {
        return new WriteOptions(encoder, null, isPart, dropsExtras);
    }
}
