package dev.pixexpr.media;

import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Makes pictures plain, for a kind of file that knows only colours and straight alpha: missing cells become alpha,
 * premultiplied colours are divided, and inks become RGB.
 */
public final class Flattening {
    private final Header source;
    private final boolean convertsInks;
    private final Header header;

    private Flattening(Header source, boolean keepsInks) throws Refusal {
        this.source = source;
        Coding coding = source.metadata().coding();
        convertsInks = coding.isCmyk() && !keepsInks;
        FrameType type = source.type();
        if (source.extraBands() > (coding.isCmyk() ? 3 : 0)) {
            int bands = type.format().planeCount() + source.extraBands();
            throw new Refusal(
                    "it cannot hold " + bands + " bands",
                    new Remedy.WriteAs("tif"),
                    new Remedy.ChooseBands(bands < 3 ? 1 : 3));
        }
        Metadata metadata = source.metadata().withCoding(coding.withNoData(null));
        header = source.withPictures(
                convertsInks ? Inks.rgbType(type) : type,
                source.hasAlpha() || coding.noData() != null ? Alpha.STRAIGHT : Alpha.NONE,
                convertsInks ? 0 : source.extraBands(),
                convertsInks ? metadata.withOtherBands(null) : metadata);
    }

    /**
     * Plans for pictures of that header.
     *
     * @throws Refusal if they have further bands
     */
    public static Flattening of(Header header) throws Refusal {
        return new Flattening(header, false);
    }

    /** As {@link #of}, for a kind of file that holds CMYK. */
    public static Flattening keepingInks(Header header) throws Refusal {
        return new Flattening(header, true);
    }

    /** Returns the header of the plain pictures. */
    public Header header() {
        return header;
    }

    /** Returns the plain form of a picture. */
    public Picture flatten(Picture picture) {
        Picture plain = source.alpha() == Alpha.PREMULTIPLIED ? divided(picture) : picture;
        if (source.metadata().coding().noData() != null) {
            plain = MissingCells.toAlpha(plain);
        }
        return convertsInks ? Inks.toRgb(plain) : plain;
    }

    private Picture divided(Picture picture) {
        Picture divided =
                Picture.allocate(source).withMetadata(picture.metadata()).withTiming(picture.timing());
        divided.frame().properties().putAll(picture.frame().properties());
        Plane alpha = Objects.requireNonNull(picture.alpha());
        Objects.requireNonNull(divided.alpha()).copyFrom(alpha);
        double opaque = picture.opaque();
        double[] cover = new double[alpha.type().width()];
        double[] row = new double[cover.length];
        List<Plane> from = picture.colours();
        List<Plane> to = divided.colours();
        for (int y = 0; y < alpha.type().height(); y++) {
            Rows.get(alpha, y, cover);
            for (int band = 0; band < from.size(); band++) {
                Rows.get(from.get(band), y, row);
                Arrays.setAll(row, x -> cover[x] == 0 ? 0 : row[x] * opaque / cover[x]);
                Rows.set(to.get(band), y, row);
            }
        }
        return divided;
    }
}
