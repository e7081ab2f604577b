package dev.pixexpr.job.folder;

import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Sequence;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.nio.file.Path;

/** Where the files of collections lie, as far as planning needs to know. */
public interface Storage {
    /** What a name stands for. Links are followed. */
    enum Kind {
        MISSING,
        FILE,
        FOLDER,
        /** A pipe, a device, or a link to nothing. */
        OTHER
    }

    /** Returns the files of this machine. */
    static Storage local() {
        return new LocalStorage();
    }

    /** Returns what lies at a place. */
    Kind kind(Location place) throws IOException;

    /** Returns a text that all names of a file or a folder share. It must exist. */
    String identity(Location place) throws IOException;

    /** Returns a listing of a folder that has no names yet. The empty name is the current folder. */
    Listing listing(String folder);

    /** Returns a file as one of this machine, which may be a copy in the scratch area. */
    Location fetch(Location file, Staging scratch) throws IOException;

    /** Returns whether a user's words name a folder. */
    default boolean isFolder(String name) throws IOException {
        // To Java an empty name, as from a variable that is not set, is the current folder.
        return !name.isEmpty() && kind(Location.named(name)) == Kind.FOLDER;
    }

    /** Returns whether an input names a folder or a pattern. */
    default boolean isCollection(String input) throws IOException {
        return isFolder(input)
                || (kind(Location.named(input)) == Kind.MISSING
                        && !input.matches("(?s)(raw|blank):.*")
                        && Sequence.of(Path.of(input)).isEmpty()
                        && NamePattern.parse(input).isPresent());
    }
}
