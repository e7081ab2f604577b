package dev.pixexpr.media.still;

import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.ReadOptions;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;

/** TIFF and BigTIFF, whose pages are frames. */
record Tiff() implements StillCodec {
    static final String KIND = "TIFF";

    /** The photometric interpretations. */
    static final int WHITE_IS_ZERO = 0;

    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int MASK = 4;
    static final int INKS = 5;
    static final int YCBCR = 6;

    /** The kinds of extra sample. */
    static final int ASSOCIATED_ALPHA = 1;

    static final int UNASSOCIATED_ALPHA = 2;

    static Input open(SeekableByteChannel file, ReadOptions options) throws IOException {
        return StillInput.open(file, () -> new TiffPages(file, options));
    }

    @Override
    public Output create(WritableByteChannel file, Header header) {
        return new TiffOutput(file, header);
    }
}
