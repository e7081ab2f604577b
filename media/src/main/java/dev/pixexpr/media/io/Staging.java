package dev.pixexpr.media.io;

import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes files appear only when they are complete. They are written in a hidden folder beside their place, and renamed by
 * {@link #commit}. Closing, which any thread may do, removes what has not been committed.
 */
public final class Staging implements Closeable {
    /** What the names of hidden files and folders start with. */
    public static final String PREFIX = ".pixexpr-";

    private final boolean overwrite;

    /** The hidden folder in each folder that gets files. */
    private final Map<Path, Path> hidden = new LinkedHashMap<>();

    /** The places of files that were named by a link. Each waits under the link's name, which says its kind. */
    private final Map<Path, Path> linked = new LinkedHashMap<>();

    private final Set<Path> claimed = new HashSet<>();
    private final List<Path> outdated = new ArrayList<>();
    private final List<Path> temporary = new ArrayList<>();
    private boolean isOpen = true;

    /** Makes a staging area, which replaces files only if told to. */
    public Staging(boolean overwrite) {
        this.overwrite = overwrite;
    }

    /** Opens a file that will become the target. A device, a pipe or an open descriptor is written to directly. */
    public FileChannel create(Path target) throws IOException {
        if (Descriptor.of(target).isPresent()) {
            return Descriptor.append(target);
        }
        return isSpecial(target)
                ? FileChannel.open(target, StandardOpenOption.WRITE)
                : FileChannel.open(claim(target), StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
    }

    /**
     * Returns where to write what will become the target. Other files that are put beside it are committed too.
     *
     * @throws Refusal if the same file has been claimed before, under any name
     */
    public synchronized Path claim(Path target) throws IOException {
        if (isSpecial(target)) {
            return target.toAbsolutePath();
        }
        // A link is written through, as a shell's redirection does.
        Path place = check(target);
        if (!claimed.add(place)) {
            throw new Refusal("another output is the same file");
        }
        Path folder = place.resolveSibling("");
        if (Files.isSymbolicLink(target)) {
            Path staged = temporary(folder).resolve(target.getFileName());
            linked.put(staged, place);
            return staged;
        }
        Path staged = hidden.get(folder);
        if (staged == null) {
            staged = temporary(folder);
            hidden.put(folder, staged);
        }
        return staged.resolve(place.getFileName());
    }

    /** Fails if the target cannot be had, and returns the file that it names. */
    public Path check(Path target) throws IOException {
        Path place = Descriptor.follow(target);
        if (Files.isDirectory(place)) {
            throw new IOException("it is a folder");
        }
        if (!overwrite && Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(target.toString());
        }
        return place;
    }

    /** Has a file removed when the others are committed. Like replacing one, that must be allowed. */
    public synchronized void remove(Path file) throws IOException {
        var _ = check(file);
        outdated.add(file);
    }

    /** Returns a new folder for files that are never committed. */
    public synchronized Path scratch() throws IOException {
        return temporary(Path.of(System.getProperty("java.io.tmpdir")));
    }

    private Path temporary(Path parent) throws IOException {
        if (!isOpen) {
            throw new ClosedChannelException();
        }
        temporary.add(Files.createTempDirectory(parent, PREFIX));
        return temporary.getLast();
    }

    /** Returns whether a path names a device or a pipe. */
    public static boolean isSpecial(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    /** Puts all the files in their places, or none if one of the places has been taken meanwhile. More files may follow. */
    public synchronized void commit() throws IOException {
        Map<Path, Path> moves = new LinkedHashMap<>(linked);
        for (Map.Entry<Path, Path> folder : hidden.entrySet()) {
            list(folder.getValue())
                    .forEach(staged -> moves.put(staged, folder.getKey().resolve(staged.getFileName())));
        }
        forEach(moves, (_, target) -> check(target));
        forEach(moves, Staging::move);
        for (Path file : outdated) {
            Files.deleteIfExists(file);
        }
        linked.clear();
        outdated.clear();
    }

    private interface Move {
        void accept(Path staged, Path target) throws IOException;
    }

    private static void forEach(Map<Path, Path> moves, Move action) throws IOException {
        for (Map.Entry<Path, Path> move : moves.entrySet()) {
            try {
                action.accept(move.getKey(), move.getValue());
            } catch (IOException e) {
                throw IoErrors.writing(move.getValue(), e);
            }
        }
    }

    private static void move(Path staged, Path target) throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
            Files.setPosixFilePermissions(staged, old.readAttributes().permissions());
        }
        Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Returns whether it has not been closed. */
    public synchronized boolean isOpen() {
        return isOpen;
    }

    @Override
    public synchronized void close() {
        isOpen = false;
        temporary.forEach(Staging::delete);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    /** Returns whether a path is one of the hidden files and folders that a run makes for itself. */
    public static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(PREFIX);
    }

    /** Removes a hidden folder. What cannot be removed is left: the failure that led here is the one to report. */
    public static void delete(Path folder) {
        try {
            deleteWhole(folder);
        } catch (DirectoryNotEmptyException _) {
            // A write that was under way has made one more file.
            delete(folder);
        } catch (IOException _) {
            // See above.
        }
    }

    private static void deleteWhole(Path path) throws IOException {
        for (Path part : Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? list(path) : List.<Path>of()) {
            deleteWhole(part);
        }
        Files.deleteIfExists(path);
    }
}
