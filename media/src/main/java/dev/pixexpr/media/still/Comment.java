package dev.pixexpr.media.still;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.MetadataBlock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A piece of text in a PNG or JPEG, under one of PNG's keywords. */
record Comment(String keyword, String text) {
    static final String PLAIN = "Comment";

    /** Returns the comments that came from another kind of file than this. */
    static List<Comment> foreignTo(String kind, Metadata metadata) throws IOException {
        List<Comment> comments = new ArrayList<>();
        for (MetadataBlock block : metadata.blocks(MetadataBlock.Role.TEXT)) {
            if (!block.kind().equals(kind)) {
                comments.add(
                        block.kind().equals(Png.KIND)
                                ? PngMetadata.comment(block.name(), block.data())
                                : new Comment(PLAIN, new String(block.data(), UTF_8)));
            }
        }
        return comments;
    }

    /** Returns the text for a file that has no keywords. */
    String line() {
        return keyword.equals(PLAIN) ? text : keyword + ": " + text;
    }
}
