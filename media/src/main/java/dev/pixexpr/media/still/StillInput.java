package dev.pixexpr.media.still;

import com.github.luben.zstd.ZstdIOException;
import com.twelvemonkeys.io.enc.DecodeException;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Orientation;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.Resolution;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipException;
import javax.imageio.IIOException;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZIOException;

/** The pictures of one file, turned upright. */
final class StillInput implements Input {
    /** The pictures as they are stored. */
    interface Pages {
        /** Returns the header, with the number of pictures as its length. */
        Header header();

        Picture decode(int page) throws IOException;
    }

    /** A part of decoding. */
    interface Step<T> {
        T run() throws IOException;
    }

    private static final int ASPECT_PRECISION = 100;

    private final SeekableByteChannel file;
    private final Pages pages;
    private final Header header;

    private StillInput(SeekableByteChannel file, Pages pages) {
        this.file = file;
        this.pages = pages;
        header = withAspect(upright(pages.header()));
    }

    /** Video has no resolution, and keeps the shape of a pixel in its own way. */
    private static Header withAspect(Header header) {
        Resolution resolution = header.metadata().resolution();
        if (resolution == null || resolution.x() == resolution.y()) {
            return header;
        }

        Ratio aspect = new Ratio(
                        Math.round(resolution.y() * ASPECT_PRECISION), Math.round(resolution.x() * ASPECT_PRECISION))
                .reduced();
        return header.withDisplay(header.display().withAspect(aspect));
    }

    static Input open(SeekableByteChannel file, Step<Pages> opener) throws IOException {
        return guarded(() -> new StillInput(file, opener.run()));
    }

    static Header upright(Header stored) {
        return Orientation.ofExif(stored.metadata().exif()).upright(stored);
    }

    /**
     * Returns the pages that are to be read, of those that have these headers.
     *
     * @throws Refusal if they cannot be the frames of one clip
     */
    static List<Integer> choose(List<String> shapes, ReadOptions options) throws Refusal {
        if (options.page() != ReadOptions.ALL_PAGES) {
            if (options.page() >= shapes.size()) {
                throw new Refusal(
                        "it has no page " + options.page() + ": it has " + shapes.size() + ", counted from 0");
            }
            return List.of(options.page());
        }
        for (int page = 1; page < shapes.size(); page++) {
            if (!shapes.get(page).equals(shapes.getFirst())) {
                throw new Refusal(
                        "its " + shapes.size() + " pages cannot be the frames of one clip: page 0 is "
                                + shapes.getFirst() + ", but page " + page + " is " + shapes.get(page),
                        new Remedy.ChoosePage());
            }
        }
        return IntStream.range(0, shapes.size()).boxed().toList();
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public @Nullable Picture read(long number, @Nullable Picture spare) throws IOException {
        if (number >= header.length()) {
            return null;
        }
        Picture stored = guarded(() -> pages.decode((int) number));
        return Orientation.ofExif(stored.metadata().exif()).upright(stored);
    }

    @Override
    public long skipTo(long number) {
        return Math.min(number, header.length() - 1);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** The libraries report some damage with unchecked exceptions, and so does a buffer that is read past its end. */
    private static <T> T guarded(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (IIOException | ZipException | ZstdIOException | XZIOException | DecodeException e) {
            if (e.getCause() instanceof OutOfMemoryError memory) {
                throw memory;
            }
            throw Refusals.ofDamage(IoErrors.reason(e));
        } catch (EOFException _) {
            throw new EOFException();
        } catch (RuntimeException e) {
            throw new IOException("it is truncated, damaged or of an unusual kind", e);
        }
    }
}
