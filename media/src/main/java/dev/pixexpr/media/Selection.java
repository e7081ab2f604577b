package dev.pixexpr.media;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bands and the metadata of an input that {@link ReadOptions} choose. No sample is copied. */
final class Selection implements Input {
    private final Input source;
    private final ReadOptions options;
    private final Header header;

    /** The number of the band that is alpha, or one past the last band. */
    private final int alphaBand;

    Selection(Input source, ReadOptions options) throws Refusal {
        this.source = source;
        this.options = options;
        Header all = withoutDropped(source.header(), options.dropped());
        Format format = all.type().format();
        int colours = format.planeCount() + all.extraBands();
        alphaBand = all.hasAlpha()
                ? format.planeCount()
                        + Math.min(all.extraBands(), all.metadata().coding().bandsBeforeAlpha())
                : colours;
        List<Integer> bands = options.bands();
        if (bands.isEmpty()) {
            header = all.withPictures(all.type(), all.alpha(), all.extraBands(), select(all.metadata()));
            return;
        }
        int count = colours + (all.hasAlpha() ? 1 : 0);
        for (int band : bands) {
            if (band < 0 || band >= count) {
                throw new Refusal("it has no band " + band + ": it has " + count + ", counted from 0");
            }
            if (band > 0 && format.subsampleW() + format.subsampleH() > 0) {
                throw new Refusal("the planes of " + format + " differ in size, so only band 0 can be chosen");
            }
        }
        Format chosen = new Format(bands.size() == 3 ? ColorFamily.RGB : ColorFamily.GRAY, format.sample(), 0, 0);
        header = all.withPictures(
                new FrameType(chosen, all.type().width(), all.type().height()),
                bands.contains(alphaBand) ? Alpha.NONE : all.alpha(),
                bands.size() - chosen.planeCount(),
                select(all.metadata()));
    }

    /** Leaves out those parts that belong to the whole clip. */
    private static Header withoutDropped(Header header, Set<ReadOptions.Part> dropped) {
        Origin origin = header.origin();
        Header kept = origin != null && dropped.contains(ReadOptions.Part.METADATA)
                ? header.withOrigin(origin.withoutTags())
                : header;
        return dropped.contains(ReadOptions.Part.PROFILE)
                ? kept.withDisplay(kept.display().withHdr(Hdr.NONE))
                : kept;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public @Nullable Picture read(long number, @Nullable Picture spare) throws IOException {
        Picture picture = source.read(number, options.bands().isEmpty() ? spare : null);
        if (picture == null) {
            return null;
        }
        if (options.bands().isEmpty()) {
            return picture.withMetadata(select(picture.metadata()));
        }
        List<Plane> all = picture.planesAsStored();
        List<Plane> chosen = options.bands().stream().map(all::get).toList();
        int inFrame = header.type().format().planeCount();
        Frame frame = Frame.wrap(header.type(), chosen.subList(0, inFrame));
        frame.properties().putAll(picture.frame().properties());
        return new Picture(
                frame,
                header.hasAlpha() ? picture.alpha() : null,
                chosen.subList(inFrame, chosen.size()),
                select(picture.metadata()),
                picture.timing());
    }

    private Metadata select(Metadata all) {
        Metadata metadata = all;
        for (ReadOptions.Part part : options.dropped()) {
            metadata = metadata.without(part);
        }
        Coding coding = metadata.coding();
        List<Integer> bands = options.bands();
        if (bands.isEmpty()) {
            return metadata;
        }
        List<Plane> doubles = new ArrayList<>();
        if (!coding.residue().doubles().isEmpty() && !bands.contains(alphaBand)) {
            for (int band : bands) {
                int at = 2 * (band > alphaBand ? band - 1 : band);
                doubles.addAll(coding.residue().doubles().subList(at, at + 2));
            }
        }
        boolean wasRgb = source.header().type().format().family() == ColorFamily.RGB;
        return metadata.withCoding(
                        coding.withResidue(new Coding.Residue(coding.residue().roundedInteger(), doubles)))
                .withColour(metadata.colour().withMatrix(Colour.UNSPECIFIED))
                .withOtherBands(wasRgb && bands.size() == 3 ? metadata.icc() : null);
    }

    @Override
    public long skipTo(long number) throws IOException {
        return source.skipTo(number);
    }

    @Override
    public int lanes() {
        return source.lanes();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
