package dev.pixexpr.media.still;

import dev.pixexpr.image.Plane;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Coding;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.Rows;
import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.DirectoryReader;
import dev.pixexpr.media.tags.Tag;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The pages of a TIFF. Smaller copies of a page are passed over, and a page's mask becomes its alpha. */
final class TiffPages implements StillInput.Pages {
    /** The flags of a subfile's type. */
    private static final int REDUCED = 1;

    private static final int IS_MASK = 4;

    private static final Pattern IMAGEJ_COUNT =
            Pattern.compile("\\AImageJ=.*^images=(\\d{1,9})$", Pattern.DOTALL | Pattern.MULTILINE);

    /**
     * Where a directory is. Its tags are read again when they are needed, since a stack has thousands of pages.
     *
     * @param index its number among all the file's directories
     */
    record Place(int index, long offset) {}

    private final SeekableByteChannel file;
    private final ReadOptions options;
    private final DirectoryReader directories;
    private final TiffPlugin plugin;
    private final List<Place> pages = new ArrayList<>();
    private final Map<Place, Place> masks = new HashMap<>();
    private final List<Integer> chosen;
    private final Header header;

    TiffPages(SeekableByteChannel file, ReadOptions options) throws IOException {
        this.file = file;
        this.options = options;
        plugin = new TiffPlugin(file);
        directories = new DirectoryReader((offset, count) -> FileBytes.read(file, offset, count), file.size());
        findPages();
        List<String> shapes = new ArrayList<>();
        for (int page = 0; page < pages.size(); page++) {
            boolean isWanted = options.page() == ReadOptions.ALL_PAGES || options.page() == page;
            shapes.add(isWanted ? shape(pages.get(page)) : "");
        }
        chosen = StillInput.choose(shapes, options);
        header = header(pages.get(chosen.getFirst())).withFrames(0, chosen.size());
    }

    private void findPages() throws IOException {
        Directory first = directories.read(directories.first());
        byte[] canon = FileBytes.read(file, Long.BYTES, 2);
        if (first.has(Tag.DNG_VERSION)
                || (first.has(Tag.MAKE)
                        && (Arrays.equals(canon, new byte[] {'C', 'R'})
                                || (first.number(Tag.SUBFILE_TYPE, 0) & REDUCED) != 0))) {
            throw new Refusal("it is a camera's raw file", new Remedy.Other("develop it first"));
        }
        Set<Long> seen = new HashSet<>();
        for (long offset = directories.first(); offset != 0 && seen.add(offset); offset = directories.next(offset)) {
            Place place = new Place(seen.size() - 1, offset);
            int type = directories.read(offset).number(Tag.SUBFILE_TYPE, 0) & (REDUCED | IS_MASK);
            if (type == 0) {
                pages.add(place);
            } else if (type == IS_MASK && !pages.isEmpty()) {
                masks.putIfAbsent(pages.getLast(), place);
            }
        }
        if (pages.isEmpty()) {
            // A level that has been cut out of a pyramid still says that it is reduced.
            pages.add(new Place(0, directories.first()));
        }
        Matcher images = IMAGEJ_COUNT.matcher(first.text(Tag.DESCRIPTION));
        long pageBytes = LongStream.of(first.numbers(Tag.STRIP_SIZES)).sum();
        if (pages.size() == 1
                && images.find()
                && Long.parseLong(images.group(1)) > 1
                && pageBytes > 0
                && file.size() / Long.parseLong(images.group(1)) >= pageBytes) {
            throw new Refusal(
                    "it is an ImageJ stack of " + images.group(1) + " pictures that lists only the first",
                    new Remedy.Other("save it as an OME-TIFF or as numbered files"));
        }
    }

    private String shape(Place place) throws IOException {
        Header page = StillInput.upright(header(place));
        Coding coding = page.metadata().coding();
        return page.shape()
                + (coding.isCmyk() ? " of CMYK" : "")
                + (coding.number() != null && coding.number().isConverted() ? " of " + coding.number() : "");
    }

    private Header header(Place place) throws IOException {
        Directory tags = directories.read(place.offset());
        Layout layout = TiffLayout.of(tags, options);
        Header page = layout.header(TiffMetadata.read(tags));
        new TiffDecoder(file, tags, layout).check();
        return masks.containsKey(place) && !page.hasAlpha() ? page.withAlpha(Alpha.STRAIGHT) : page;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public Picture decode(int page) throws IOException {
        Place place = pages.get(chosen.get(page));
        Picture picture = decode(place, options);
        Place mask = masks.get(place);
        if (mask == null || picture.alpha() != null) {
            return picture;
        }
        Plane cells = decode(mask, ReadOptions.DEFAULT).frame().plane(0);
        Plane alpha = Picture.plane(picture.frame().type().plane(0));
        if (cells.type().width() != alpha.type().width()
                || cells.type().height() != alpha.type().height()) {
            throw new IOException("its mask has another size than its picture");
        }
        double opaque = picture.opaque();
        Rows.map(cells, alpha, cell -> cell == 0 ? 0 : opaque);
        return new Picture(picture.frame(), alpha, picture.bands(), picture.metadata(), null);
    }

    private Picture decode(Place place, ReadOptions how) throws IOException {
        Directory tags = directories.read(place.offset());
        Layout layout = TiffLayout.of(tags, how);
        Header page = layout.header(TiffMetadata.read(tags));
        TiffDecoder decoder = new TiffDecoder(file, tags, layout);
        decoder.check();
        List<Plane> planes = layout.allocate();
        if (TiffPlugin.isNeeded(tags)) {
            plugin.decode(place.index(), layout, planes);
        } else {
            decoder.decode(planes);
        }
        return layout.picture(planes, page);
    }
}
