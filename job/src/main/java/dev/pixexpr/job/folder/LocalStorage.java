package dev.pixexpr.job.folder;

import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The files of this machine. */
final class LocalStorage implements Storage {
    @Override
    public Kind kind(Location place) {
        Path path = place.path();
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return Kind.MISSING;
        }
        return Files.isRegularFile(path) ? Kind.FILE : Files.isDirectory(path) ? Kind.FOLDER : Kind.OTHER;
    }

    @Override
    public String identity(Location place) throws IOException {
        // A URI also tells apart names that are not text.
        return place.path().toRealPath().toUri().toString();
    }

    @Override
    public Listing listing(String folder) {
        return new LocalListing(folder);
    }

    @Override
    public Location fetch(Location file, Staging scratch) {
        return file;
    }
}
