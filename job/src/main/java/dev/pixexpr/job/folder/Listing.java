package dev.pixexpr.job.folder;

import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The pictures and videos of a folder, or those that a pattern takes, by their {@link Names}. */
public abstract class Listing {
    /** The folder to which the names are relative. */
    protected final String folder;

    final SortedSet<String> names = new TreeSet<>();

    /** The folders that could not be listed. */
    final Map<String, IOException> unreadable = new TreeMap<>();

    /** How many files are no pictures. */
    long others;

    /** Starts without names. */
    protected Listing(String folder) {
        this.folder = folder;
    }

    /**
     * Adds the files that a pattern takes, or without one all. Subfolders are entered, unless they are excluded or are a
     * run's hidden ones.
     */
    protected abstract void walk(@Nullable NamePattern pattern, List<Location> excluded) throws IOException;

    /** Returns where one of these files goes in a folder, with another extension if one is given. */
    protected abstract Location place(String parent, String name, @Nullable String extension);

    /** Adds a file, or counts it if it is no picture. Returns whether it is one. */
    protected final boolean add(String name, Storage.Kind kind) {
        if (kind == Storage.Kind.FILE && Names.isMedia(name)) {
            names.add(name);
            return true;
        }
        others++;
        return false;
    }

    /** Notes a subfolder that cannot be listed. */
    protected final void addUnreadable(String subfolder, IOException failure) {
        unreadable.put(subfolder, IoErrors.reading(subfolder, failure));
    }

    /** Lists a collection, or one file, but not those of these folders that lie inside it. */
    static Listing of(Storage storage, String input, List<String> excluded) throws IOException {
        String root = root(storage, input);
        Listing listing = storage.listing(root);
        if (!storage.isCollection(input)) {
            listing.names.add(input.substring(root.length()));
            return listing;
        }
        try {
            listing.walk(
                    storage.isFolder(input) ? null : NamePattern.parse(input).orElseThrow(),
                    folders(storage, excluded));
        } catch (IOException e) {
            throw IoErrors.reading(input, e);
        }
        return listing;
    }

    private static List<Location> folders(Storage storage, List<String> names) throws IOException {
        List<Location> folders = new ArrayList<>();
        for (String name : names) {
            if (storage.kind(Location.named(name)) == Storage.Kind.FOLDER) {
                folders.add(Location.named(name));
            }
        }
        return folders;
    }

    /** Returns the folder to which the names of a collection, or of one file, are relative. */
    static String root(Storage storage, String input) throws IOException {
        if (storage.isFolder(input)) {
            return input;
        }
        return storage.isCollection(input)
                ? NamePattern.parse(input).orElseThrow().folder()
                : input.substring(0, input.lastIndexOf('/') + 1);
    }

    final Location file(String name) {
        return place(folder, name, null);
    }
}
