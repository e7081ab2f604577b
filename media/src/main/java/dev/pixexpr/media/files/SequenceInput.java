package dev.pixexpr.media.files;

import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.io.Sequence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads numbered files, a picture from each. */
final class SequenceInput implements Input {
    interface Opener {
        Input open(Path file, Consumer<String> warnings) throws IOException;
    }

    private final Sequence files;
    private final Opener opener;
    private final Input first;
    private final Header header;

    /** Only the first file gives warnings, since its like would repeat them. */
    SequenceInput(Sequence files, LongSummaryStatistics numbers, Opener opener, Consumer<String> warnings)
            throws IOException {
        this.files = files;
        this.opener = opener;
        first = opener.open(files.file(numbers.getMin()), warnings);
        header = first.header().withFrames(numbers.getMin(), numbers.getCount());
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
        Path file = files.file(header.firstNumber() + number);
        try (Input input = number == 0 ? first : opener.open(file, _ -> {})) {
            Header found = input.header();
            if (!found.shape().equals(header.shape())) {
                throw new IOException("it is " + found.shape() + ", but the first file is " + header.shape());
            }
            if (found.length() > 1) {
                throw new IOException("it holds " + found.length() + " pictures, and a numbered file may hold one");
            }
            // To its own reader, each file starts at 0.
            Picture picture = input.read(0, spare);
            // The length may be unknown, and ffmpeg's complaints come only at the end.
            if (input.read(1, null) != null) {
                throw new IOException("it holds several pictures, and a numbered file may hold one");
            }
            return picture == null ? null : picture.withTiming(null);
        } catch (IOException e) {
            throw IoErrors.prefixed(file + ": ", e);
        }
    }

    @Override
    public long skipTo(long number) {
        return Math.min(number, header.length() - 1);
    }

    @Override
    public int lanes() {
        return Sequence.LANES;
    }

    @Override
    public void close() throws IOException {
        first.close();
    }
}
