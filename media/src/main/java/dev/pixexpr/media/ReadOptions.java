package dev.pixexpr.media;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How a file is to be read, where there is a choice.
 *
 * @param indices whether to read a palette's numbers in place of its colours, and numbers of fewer than 8 bits unscaled
 * @param bands those to read, counted from 0 in the file's order, or none for all
 * @param page the one page of a TIFF to read, counted from 0, or {@link #ALL_PAGES}
 * @param dropped what to leave behind
 */
public record ReadOptions(boolean indices, List<Integer> bands, int page, Set<Part> dropped) implements Serializable {
    public static final int ALL_PAGES = -1;
    public static final ReadOptions DEFAULT = new ReadOptions(false, List.of(), ALL_PAGES, Set.of());

    /** Something that travels beside the samples. */
    public enum Part {
        /** Exif, XMP, comments, a map's place: all that does not change how the picture looks. */
        METADATA,
        /** A colour profile, a gamma, primaries and a transfer function. */
        PROFILE,
        /** The mark of missing cells, which then are samples like any other. */
        NO_DATA
    }

    /** Copies the collections. */
    public ReadOptions {
        bands = List.copyOf(bands);
        dropped = Set.copyOf(dropped);
    }

    /** Returns these options for reading the numbers of a palette. */
    public ReadOptions withIndices() {
        return new ReadOptions(true, bands, page, dropped);
    }

    /** Returns these options for reading some bands: three become RGB, and any other number gray with further bands. */
    public ReadOptions withBands(List<Integer> chosen) {
        return new ReadOptions(indices, chosen, page, dropped);
    }

    /** Returns these options for reading one page. */
    public ReadOptions withPage(int chosen) {
        return new ReadOptions(indices, bands, chosen, dropped);
    }

    /** Returns these options for leaving one more part behind. */
    public ReadOptions without(Part part) {
        Set<Part> more = new HashSet<>(dropped);
        more.add(part);
        return new ReadOptions(indices, bands, page, more);
    }

    /** Returns what these options choose of an input of any kind. */
    public Input select(Input input) throws Refusal {
        return bands.isEmpty() && dropped.isEmpty() ? input : new Selection(input, this);
    }
}
