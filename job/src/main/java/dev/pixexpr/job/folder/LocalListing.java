package dev.pixexpr.job.folder;

import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A listing of files on this machine. Links are followed. */
final class LocalListing extends Listing {
    private final Path root;

    /** The names whose bytes are not text, and which are spelt with {@code %XX} as in a URI. */
    private final Set<String> escaped = new HashSet<>();

    private final List<Path> leftovers = new ArrayList<>();

    LocalListing(String folder) {
        super(folder);
        root = Path.of(folder);
    }

    /** Returns the folders of half-written files that a killed run has left. */
    static List<Path> leftovers(String folder) throws IOException {
        LocalListing listing = new LocalListing(folder);
        listing.walk(null, List.of());
        return listing.leftovers;
    }

    @Override
    protected Location place(String parent, String name, @Nullable String extension) {
        String output = Names.output(name, extension);
        Path shown = Path.of(parent).resolve(output);
        return new Location(
                shown.toString(), escaped.contains(name) ? Path.of(URI.create(uri(Path.of(parent)) + output)) : shown);
    }

    @Override
    protected void walk(@Nullable NamePattern pattern, List<Location> excluded) throws IOException {
        Files.walkFileTree(
                root,
                EnumSet.of(FileVisitOption.FOLLOW_LINKS),
                pattern == null ? Integer.MAX_VALUE : pattern.depth(),
                new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
                            throws IOException {
                        if (folder.equals(root)) {
                            return FileVisitResult.CONTINUE;
                        }
                        if (Staging.isHidden(folder)) {
                            leftovers.add(folder);
                            return FileVisitResult.SKIP_SUBTREE;
                        }
                        for (Location other : excluded) {
                            if (Files.isSameFile(folder, other.path())) {
                                return FileVisitResult.SKIP_SUBTREE;
                            }
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        String name = root.relativize(file).toString();
                        if (!attributes.isDirectory()
                                && !Staging.isHidden(file)
                                && (pattern == null || pattern.matches(name))) {
                            addFile(name, file, attributes);
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                        if (file.equals(root)) {
                            throw failure;
                        }
                        // A link to a folder above holds nothing new.
                        if (!(failure instanceof FileSystemLoopException)) {
                            addUnreadable(file.toString(), failure);
                        }
                        return FileVisitResult.CONTINUE;
                    }
                });
    }

    /** A link to nothing is added, so that it is named when it fails. */
    private void addFile(String name, Path file, BasicFileAttributes attributes) {
        boolean isText = name.indexOf('\ufffd') < 0;
        String spelt =
                isText ? name : file.toUri().toString().substring(uri(root).length());
        if (add(spelt, attributes.isOther() ? Storage.Kind.OTHER : Storage.Kind.FILE) && !isText) {
            escaped.add(spelt);
        }
    }

    private static String uri(Path folder) {
        return folder.toUri().toString().replaceFirst("/?$", "/");
    }
}
