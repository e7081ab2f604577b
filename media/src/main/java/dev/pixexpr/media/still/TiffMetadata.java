package dev.pixexpr.media.still;

import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.io.IOException;
import java.util.regex.Pattern;

/** Parts the tags that describe a TIFF's picture from those that say how it is stored, and writes the former. */
final class TiffMetadata {
    /** Ranges of tags: first, last, first, last. */
    private static final int[] NOT_CARRIED = {
        // How the samples are laid out and coded, their least and greatest values, and curves for their depth.
        254,
        266,
        273,
        273,
        277,
        281,
        284,
        284,
        288,
        293,
        301,
        301,
        317,
        317,
        320,
        330,
        332,
        347,
        400,
        405,
        512,
        532,
        32_995,
        32_998,
        50_674,
        50_674,
        // What has a place of its own in the metadata.
        Tag.XMP,
        Tag.XMP,
        Tag.ICC_PROFILE,
        Tag.ICC_PROFILE,
        Tag.GDAL_NO_DATA,
        Tag.GDAL_NO_DATA,
        // The offsets into their own files that MetaMorph and Zeiss keep, and Photoshop's layers with the old samples.
        33_628,
        33_631,
        34_412,
        34_412,
        37_724,
        37_724
    };

    private static final Pattern STATISTICS =
            Pattern.compile("(?<!\\s)\\s*+<Item name=\"STATISTICS_[^<>]*+>[^<]*+</Item>");

    private TiffMetadata() {}

    static Metadata read(Directory page) {
        Directory tags = descriptive(page);
        PhotoshopResources.putIn(tags, tags.bytes(Tag.PHOTOSHOP));
        // It is often declared as integers, which another byte order would scramble.
        byte[] iptc = tags.bytes(Tag.IPTC);
        if (iptc != null) {
            tags.put(Tag.IPTC, Field.of(Field.UNDEFINED, iptc));
        }
        if (tags.has(Tag.GDAL_METADATA)) {
            tags.put(
                    Tag.GDAL_METADATA,
                    Field.of(STATISTICS.matcher(tags.text(Tag.GDAL_METADATA)).replaceAll("")));
        }
        return Metadata.of(Colour.UNKNOWN, page.bytes(Tag.ICC_PROFILE), tags, page.bytes(Tag.XMP));
    }

    /** Returns the tags for a picture with that colour space, as {@link Metadata#profileFor} names it. */
    static Directory write(Metadata metadata, String space) throws IOException {
        Directory tags = descriptive(ExifForm.of(metadata));
        byte[] profile = metadata.profileFor(space);
        if (profile != null) {
            tags.put(Tag.ICC_PROFILE, Field.of(Field.UNDEFINED, profile));
        }
        if (metadata.xmp() != null) {
            tags.put(Tag.XMP, Field.of(Field.BYTE, metadata.xmp()));
        }

        return tags;
    }

    private static Directory descriptive(Directory all) {
        Directory tags = all.copy();
        for (int range = 0; range < NOT_CARRIED.length; range += 2) {
            tags.fields().subMap(NOT_CARRIED[range], NOT_CARRIED[range + 1] + 1).clear();
        }
        return tags;
    }
}
