package dev.pixexpr.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the private blocks of one kind of file in an Exif tag of another, from which they return to their own kind. The
 * tag has for each block a line such as {@code pixexpr JPEG APP12 15}, and then that many bytes.
 */
final class ForeignBlocks {
    private static final Pattern LINE =
            Pattern.compile("pixexpr (JPEG(?= APP)|PNG(?= [a-z])) (APP(?:1[0-5]|\\d)|[a-zA-Z]{3}[a-z]) (\\d{1,9})\n");

    private static final int MAX_SEGMENT_BYTES = 0xffff - Short.BYTES;

    private ForeignBlocks() {}

    static void putIn(Directory tags, List<MetadataBlock> blocks) {
        StringBuilder text = new StringBuilder();
        for (MetadataBlock block : blocks) {
            text.append("pixexpr " + block.kind() + " " + block.name() + " " + block.data().length + "\n")
                    .append(new String(block.data(), ISO_8859_1));
        }
        if (!text.isEmpty()) {
            tags.put(
                    Tag.FOREIGN_BLOCKS,
                    Field.of(Field.UNDEFINED, text.toString().getBytes(ISO_8859_1)));
        }
    }

    /** Removes the tag and returns its blocks. A tag of another form is another program's, and stays. */
    static List<MetadataBlock> takeFrom(Directory tags) {
        byte[] bytes = tags.bytes(Tag.FOREIGN_BLOCKS);
        String text = bytes == null ? "" : new String(bytes, ISO_8859_1);
        List<MetadataBlock> blocks = new ArrayList<>();
        Matcher line = LINE.matcher(text);
        for (int at = 0; at < text.length(); ) {
            if (!line.region(at, text.length()).lookingAt()) {
                return List.of();
            }
            int length = Integer.parseInt(line.group(3));
            at = line.end() + length;
            if (at > text.length() || (line.group(1).equals("JPEG") && length > MAX_SEGMENT_BYTES)) {
                return List.of();
            }
            blocks.add(new MetadataBlock(
                    line.group(1),
                    line.group(2),
                    MetadataBlock.Role.PRIVATE,
                    text.substring(line.end(), at).getBytes(ISO_8859_1)));
        }
        tags.fields().remove(Tag.FOREIGN_BLOCKS);
        return blocks;
    }
}
