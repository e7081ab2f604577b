package dev.pixexpr.media.still;

import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Photoshop's list of resources, in which JPEG and TIFF files keep IPTC captions, paths and settings. */
final class PhotoshopResources {
    private static final int SIGNATURE = 0x3842494d;
    private static final int IPTC = 0x404;

    /** Two kinds of thumbnail, and second copies of the profile, the Exif data and XMP, which would go stale. */
    private static final Set<Integer> COPIES = Set.of(0x409, 0x40c, 0x40f, 0x422, 0x424);

    /** The signature, the number, an empty name and the length. */
    private static final int HEADER_BYTES = 12;

    private PhotoshopResources() {}

    /** Puts resources, if there are any, in their tag, without those that would go stale. */
    static void putIn(Directory tags, byte @Nullable [] resources) {
        if (resources != null) {
            tags.put(Tag.PHOTOSHOP, Field.of(Field.BYTE, filter(resources, number -> !COPIES.contains(number))));
        }
    }

    /** Removes the resources from the tags and returns them, with the IPTC data that a TIFF has in a tag of its own. */
    static byte[] takeFrom(Directory tags) {
        byte[] resources = Objects.requireNonNullElse(tags.bytes(Tag.PHOTOSHOP), new byte[0]);
        byte[] iptc = tags.bytes(Tag.IPTC);
        tags.fields().keySet().removeAll(Set.of(Tag.PHOTOSHOP, Tag.IPTC));
        if (iptc == null) {
            return resources;
        }
        byte[] others = filter(resources, number -> number != IPTC);
        return ByteBuffer.allocate(others.length + HEADER_BYTES + iptc.length + iptc.length % 2)
                .put(others)
                .putInt(SIGNATURE)
                .putInt(IPTC << Short.SIZE)
                .putInt(iptc.length)
                .put(iptc)
                .array();
    }

    /** Stops at the first resource that is not whole. Names and data are padded to even lengths. */
    private static byte[] filter(byte[] resources, IntPredicate keeps) {
        ByteBuffer list = ByteBuffer.wrap(Arrays.copyOf(resources, resources.length + resources.length % 2));
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        for (int at = 0; at + HEADER_BYTES <= list.limit(); ) {
            int data = at + HEADER_BYTES + (Byte.toUnsignedInt(list.get(at + 6)) & ~1);
            long end = data > list.limit()
                    ? data
                    : data + (Integer.toUnsignedLong(list.getInt(data - Integer.BYTES)) + 1 & ~1L);
            if (end > list.limit()) {
                break;
            }
            if (keeps.test(list.getChar(at + 4))) {
                kept.write(list.array(), at, (int) end - at);
            }
            at = (int) end;
        }
        return kept.toByteArray();
    }
}
