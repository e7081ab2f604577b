package dev.pixexpr.media.still;

import dev.pixexpr.media.Refusal;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;

/** What several kinds of file refuse in the same words. */
final class Refusals {
    private Refusals() {}

    /** Returns the channel, in which the start of a file of several pictures is to be written last. */
    static SeekableByteChannel seekable(WritableByteChannel file) throws Refusal {
        if (file instanceof SeekableByteChannel seekable) {
            return seekable;
        }
        throw Refusal.ofMoreFrames();
    }

    static IOException ofDamage(String what) {
        return new IOException("it is truncated or damaged: " + what);
    }

    /** For a file that claims more samples than its bytes can hold, before any memory is taken for them. */
    static IOException ofClaim(int width, int height) {
        return ofDamage("it claims " + width + "x" + height + " pixels, and holds far fewer");
    }
}
