package dev.pixexpr.cli;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;

/**
 * Standard input or output as a channel that is never closed. If the shell has closed the descriptor, its number belongs
 * to a file of Java's own, and Java does not survive losing that.
 */
final class StandardStream {
    private StandardStream() {}

    record In(ReadableByteChannel channel) implements ReadableByteChannel {
        @Override
        public int read(ByteBuffer buffer) throws IOException {
            return channel.read(buffer);
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }

    static final class Out implements WritableByteChannel {
        private final WritableByteChannel channel;
        private volatile boolean hasLostReader;

        Out(WritableByteChannel channel) {
            this.channel = channel;
        }

        @Override
        public int write(ByteBuffer buffer) throws IOException {
            try {
                return channel.write(buffer);
            } catch (IOException e) {
                hasLostReader = isBrokenPipe(e);
                throw e;
            }
        }

        /** Java gives only the system's words, which are in the user's language, so this has them said again. */
        private static boolean isBrokenPipe(IOException failure) throws IOException {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
                return false;
            } catch (IOException broken) {
                return Objects.equals(broken.getMessage(), failure.getMessage());
            }
        }

        /** Returns whether a write has failed because the other end of a pipe has had enough. */
        boolean hasLostReader() {
            return hasLostReader;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
