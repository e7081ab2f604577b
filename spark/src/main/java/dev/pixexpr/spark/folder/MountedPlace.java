package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;

/**
 * A place of {@code file:}. Hadoop's own class for it writes a checksum file beside each, ignores the user's umask, and
 * without its native library starts {@code chmod} for each file.
 */
record MountedPlace(Path path) implements Place {
    @Override
    public Entry entry() throws IOException {
        if (Files.isRegularFile(path)) {
            return new Entry(Kind.FILE, Files.size(path));
        }
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                ? new Entry(Files.isDirectory(path) ? Kind.FOLDER : Kind.OTHER, 0)
                : Entry.MISSING;
    }

    @Override
    public Map<String, Entry> list() throws IOException {
        Map<String, Entry> entries = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
            for (Path file : files) {
                entries.put(file.getFileName().toString(), new MountedPlace(file).entry());
            }
        }
        return entries;
    }

    @Override
    public String identity() throws IOException {
        return path.toRealPath().toString();
    }

    @Override
    public Place child(String name) {
        return new MountedPlace(path.resolve(name));
    }

    @Override
    public Place parent() {
        return new MountedPlace(path.resolveSibling(""));
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }

    @Override
    public Path fetch(Staging scratch, String extension) {
        return path;
    }

    @Override
    public OutputStream create() throws IOException {
        return Files.newOutputStream(path);
    }

    @Override
    public void createFolder() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path);
        }
    }

    @Override
    public void moveTo(Place target) throws IOException {
        Path place = ((MountedPlace) target).path;
        if (Files.exists(place)) {
            // A link is written through, as by the folder command.
            place = place.toRealPath();
            Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(place));
        }
        try {
            Files.move(path, place, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException _) {
            // A subfolder is on another device.
            Path near = ((MountedPlace) new MountedPlace(place).hiddenSibling()).path;
            Files.move(
                    Files.copy(path, near, StandardCopyOption.COPY_ATTRIBUTES), place, StandardCopyOption.ATOMIC_MOVE);
            Files.delete(path);
        }
    }

    @Override
    public void delete() throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (String name : list().keySet()) {
                child(name).delete();
            }
        }
        Files.deleteIfExists(path);
    }

    @Override
    public String toString() {
        return "file:" + path;
    }
}
