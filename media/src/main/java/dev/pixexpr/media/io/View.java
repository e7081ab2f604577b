package dev.pixexpr.media.io;

import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.Picture;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An input whose pictures are made from those of another. */
public record View(Input source, Header header, UnaryOperator<Picture> change) implements Input {
    @Override
    public @Nullable Picture read(long number, @Nullable Picture spare) throws IOException {
        Picture picture = source.read(number, null);
        return picture == null ? null : change.apply(picture);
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
