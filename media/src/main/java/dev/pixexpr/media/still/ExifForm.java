package dev.pixexpr.media.still;

import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.io.IOException;
import java.util.Map;

/** Metadata for TIFF, WebP and AVIF, which have only tags for a resolution, comments and private blocks. */
public final class ExifForm {
    private static final Map<String, Integer> TAGS_OF_KEYWORDS = Map.of(
            "Title", Tag.DOCUMENT_NAME, "Author", Tag.ARTIST, "Copyright", Tag.COPYRIGHT, "Software", Tag.SOFTWARE);

    private ExifForm() {}

    /** Returns the Exif tags, with those three among them. */
    public static Directory of(Metadata metadata) throws IOException {
        Directory tags = metadata.tagsFor(Tiff.KIND);
        if (metadata.resolution() != null) {
            metadata.resolution().putIn(tags);
        }
        for (Comment comment : Comment.foreignTo(Tiff.KIND, metadata)) {
            int tag = TAGS_OF_KEYWORDS.getOrDefault(comment.keyword(), Tag.DESCRIPTION);
            String text = tag == Tag.DESCRIPTION && !comment.keyword().equals("Description")
                    ? comment.line()
                    : comment.text();
            if (!tags.text(tag).equals(text)) {
                tags.put(
                        tag,
                        Field.of(
                                (tags.text(tag) + "\n" + text).replace("\0", "").strip()));
            }
        }
        return tags;
    }
}
