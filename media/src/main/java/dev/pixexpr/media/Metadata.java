package dev.pixexpr.media;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What travels beside the samples of a picture. Readers turn the samples upright, so it holds no turn that is still to
 * be made. It holds no thumbnail either, which would go on showing what a program has removed. The arrays are never
 * changed.
 *
 * @param colour what the samples mean
 * @param icc a colour profile, or null
 * @param exif Exif data from its TIFF header on, or null. All the tags that describe a TIFF are here too
 * @param xmp an XMP packet, or null
 * @param resolution the size in print, or null
 * @param blocks the other parts of a PNG or JPEG, and the names of what no output can keep
 * @param coding how the file stores its samples
 */
public record Metadata(
        Colour colour,
        byte @Nullable [] icc,
        byte @Nullable [] exif,
        byte @Nullable [] xmp,
        @Nullable Resolution resolution,
        List<MetadataBlock> blocks,
        Coding coding) {
    public static final Metadata NONE = new Metadata(Colour.UNKNOWN, null, null, null, null, List.of(), Coding.PLAIN);

    /** The items that describe one band in GDAL's metadata. */
    private static final Pattern BAND_ITEM =
            Pattern.compile("(?<!\\s)\\s*+<Item (?=[^<>]*?\\bsample=\")[^<>]*+>[^<]*+</Item>");

    /** Returns what a file holds, without its thumbnails. It takes over the Exif tags. */
    public static Metadata of(Colour colour, byte @Nullable [] icc, Directory tags, byte @Nullable [] xmp) {
        Previews.blankIn(tags);
        List<MetadataBlock> blocks = ForeignBlocks.takeFrom(tags);
        return new Metadata(
                colour, icc, tags.toExif(), Xmp.withoutPictures(xmp), Resolution.of(tags), blocks, Coding.PLAIN);
    }

    /** Returns the Exif tags for a kind of file, among them the private blocks of other kinds. */
    public Directory tagsFor(String kind) {
        Directory tags = Directory.ofExif(exif);
        ForeignBlocks.putIn(
                tags,
                blocks(MetadataBlock.Role.PRIVATE).stream()
                        .filter(block -> !block.kind().equals(kind))
                        .toList());
        return tags;
    }

    /** Returns the block of that name. */
    public Optional<MetadataBlock> block(String name) {
        return blocks.stream().filter(block -> block.name().equals(name)).findFirst();
    }

    /** Returns this with another description of the colours. */
    public Metadata withColour(Colour other) {
        return new Metadata(other, icc, exif, xmp, resolution, blocks, coding);
    }

    /** Returns this with other Exif data. */
    public Metadata withExif(byte @Nullable [] other) {
        return new Metadata(colour, icc, other, xmp, resolution, blocks, coding);
    }

    /** Returns this with another resolution. */
    public Metadata withResolution(@Nullable Resolution other) {
        return new Metadata(colour, icc, exif, xmp, other, blocks, coding);
    }

    /** Returns this with further blocks. */
    public Metadata plus(List<MetadataBlock> more) {
        return new Metadata(
                colour,
                icc,
                exif,
                xmp,
                resolution,
                Stream.concat(blocks.stream(), more.stream()).toList(),
                coding);
    }

    /** Returns this with another coding. */
    public Metadata withCoding(Coding other) {
        return new Metadata(colour, icc, exif, xmp, resolution, blocks, other);
    }

    /** Refuses, for a file without a profile, if a profile or a gamma makes the samples look other than as sRGB. */
    public void checkNeedsNoProfile() throws Refusal {
        if (icc != null
                ? !IccProfile.isLikeSrgb(icc)
                : Calibration.ofChunks(this)
                        .filter(found -> !found.isLikeSrgb())
                        .isPresent()) {
            throw new Refusal(
                    "it has no place for the colour profile, without which the colours look wrong",
                    new Remedy.WriteAs("png", "tif"),
                    new Remedy.Drop(ReadOptions.Part.PROFILE));
        }
    }

    /** Returns the profile, if it suits samples of that colour space: {@code GRAY}, {@code RGB} or {@code CMYK}. */
    public byte @Nullable [] iccFor(String space) {
        return icc != null && IccProfile.space(icc).equals(space) ? icc : null;
    }

    /**
     * As {@link #iccFor}, but makes a profile of a gamma or of code points, for a file that can hold nothing else.
     *
     * @throws Refusal if no profile can say what they do
     */
    public byte @Nullable [] profileFor(String space) throws Refusal {
        byte[] own = iccFor(space);
        if (own != null || space.equals("CMYK")) {
            return own;
        }
        Optional<Calibration> calibration = Calibration.of(this).filter(found -> !found.isLikeSrgb());
        return calibration.isEmpty() ? null : IccProfile.of(calibration.get(), space.equals("GRAY"));
    }

    Metadata without(ReadOptions.Part part) {
        return switch (part) {
            case METADATA ->
                new Metadata(
                        colour,
                        icc,
                        null,
                        null,
                        resolution,
                        blocksBut(MetadataBlock.TIME, MetadataBlock.Role.TEXT, MetadataBlock.Role.PRIVATE),
                        coding);
            case PROFILE ->
                new Metadata(
                        Colour.UNKNOWN.withMatrix(colour.matrix()),
                        null,
                        exif,
                        xmp,
                        resolution,
                        blocksBut(MetadataBlock.PROFILE, MetadataBlock.Role.COLOUR),
                        coding);
            case NO_DATA -> withCoding(coding.withNoData(null));
        };
    }

    /** Returns the blocks that have any of these roles. */
    public List<MetadataBlock> blocks(MetadataBlock.Role... roles) {
        return blocks.stream()
                .filter(block -> List.of(roles).contains(block.role()))
                .toList();
    }

    private List<MetadataBlock> blocksBut(String name, MetadataBlock.Role... roles) {
        return blocks.stream()
                .filter(block -> !block.name().equals(name) && !List.of(roles).contains(block.role()))
                .toList();
    }

    /** Returns what still holds for a picture that a program has made from this one. */
    Metadata derive(FrameType from, FrameType to) {
        Metadata derived = this;
        ColorFamily before = from.format().family();
        ColorFamily after = to.format().family();
        if (before != after) {
            derived = withColour(colour.withMatrix(Colour.UNSPECIFIED));
            // One profile serves RGB and the YUV that is made from it.
            if (before == ColorFamily.GRAY || after == ColorFamily.GRAY) {
                derived = derived.withOtherBands(null);
            }
        }
        if (from.width() != to.width() || from.height() != to.height()) {
            // Nothing says whether the program has scaled, cropped or tiled.
            derived = derived.withTags(tags -> {
                tags.fields().keySet().removeAll(Tag.GROUND);
                putSize(tags, to);
            });
        }
        return derived;
    }

    /** Returns this for bands that have been chosen or mixed, with the profile that suits them. */
    Metadata withOtherBands(byte @Nullable [] profile) {
        return new Metadata(colour, profile, exif, xmp, resolution, blocks, coding.withOtherBands()).withTags(tags -> {
            if (tags.has(Tag.GDAL_METADATA)) {
                tags.put(
                        Tag.GDAL_METADATA,
                        Field.of(BAND_ITEM.matcher(tags.text(Tag.GDAL_METADATA)).replaceAll("")));
            }
        });
    }

    /** Returns this for samples that have been turned upright, and now have that size. */
    public Metadata upright(boolean isTransposed, FrameType type) {
        Resolution turned = resolution == null || !isTransposed
                ? resolution
                : new Resolution(resolution.y(), resolution.x(), resolution.unit());
        return new Metadata(colour, icc, exif, Xmp.upright(xmp, isTransposed), turned, blocks, coding)
                .withTags(tags -> {
                    tags.fields().replace(Tag.ORIENTATION, Field.of(Field.SHORT, 1));
                    putSize(tags, type);
                    if (isTransposed && turned != null && tags.has(Tag.X_RESOLUTION)) {
                        turned.putIn(tags);
                    }
                });
    }

    private Metadata withTags(Consumer<Directory> change) {
        if (exif == null) {
            return this;
        }
        Directory tags = Directory.ofExif(exif);
        change.accept(tags);
        return withExif(tags.toExif());
    }

    private static void putSize(Directory tags, FrameType type) {
        Field width = Field.of(Field.LONG, type.width());
        Field height = Field.of(Field.LONG, type.height());
        tags.fields().replace(Tag.WIDTH, width);
        tags.fields().replace(Tag.HEIGHT, height);
        Directory exif = tags.children().get(Tag.EXIF);
        if (exif != null) {
            exif.fields().replace(Tag.EXIF_WIDTH, width);
            exif.fields().replace(Tag.EXIF_HEIGHT, height);
        }
    }
}
