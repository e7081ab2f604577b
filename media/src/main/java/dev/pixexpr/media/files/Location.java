package dev.pixexpr.media.files;

import dev.pixexpr.media.io.Sequence;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an input or an output is.
 *
 * @param name as a user writes it: a file, numbered files, {@code -}, {@code raw:...} or {@code blank:...}
 * @param file the file that is meant whatever its name looks like, or null. Only without it can a location be serialised
 */
public record Location(String name, @Nullable Path file) implements Serializable {
    /** Returns the location that a user's words name. */
    public static Location named(String name) {
        return new Location(name, null);
    }

    /** Returns the location of this very file. */
    public static Location of(Path file) {
        return new Location(file.toString(), file);
    }

    /** Returns whether it is {@code -}. */
    public boolean isStandardStream() {
        return file == null && name.equals("-");
    }

    /** Returns the file, or the name read as one. */
    public Path path() {
        return file != null ? file : Path.of(name);
    }

    Optional<Sequence> sequence() {
        return file != null ? Optional.empty() : Sequence.of(path());
    }
}
