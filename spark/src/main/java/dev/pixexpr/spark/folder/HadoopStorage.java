package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.Listing;
import dev.pixexpr.job.folder.Names;
import dev.pixexpr.job.folder.Storage;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.spark.folder.Place.Entry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hadoop's file systems, as the driver sees them. It asks about whole folders, since each question takes milliseconds. */
final class HadoopStorage implements Storage {
    private static final int FOLDERS_AT_ONCE = 32;

    private final Supplier<Places> start;
    private @Nullable Places places;

    /** By the names that {@link #folderOf} gives. */
    private final Map<String, Map<String, Entry>> listed = new ConcurrentHashMap<>();

    HadoopStorage(Supplier<Places> start) {
        this.start = start;
    }

    synchronized Places places() {
        if (places == null) {
            places = start.get();
        }
        return places;
    }

    /** Returns all up to the last slash. */
    static String folderOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    /** Returns whether an input is made up, and has no file. */
    static boolean isBlank(String input) {
        return input.startsWith("blank:");
    }

    Entry entry(String name) throws IOException {
        if (name.startsWith("raw:")) {
            throw new Refusal("on Spark, " + name + " cannot be read", new Remedy.Other("make it a Y4M file first"));
        }
        String folder = folderOf(name);
        Map<String, Entry> known = name.equals(folder) ? null : listed.get(folder);
        if (known != null) {
            return known.getOrDefault(name.substring(folder.length()), Entry.MISSING);
        }
        try {
            return isBlank(name) ? Entry.MISSING : places().of(name).entry();
        } catch (IOException e) {
            throw IoErrors.reading(name, e);
        }
    }

    /** Returns what a folder held when it was listed. */
    Map<String, Entry> entries(String folder) {
        return listed.getOrDefault(folder, Map.of());
    }

    /** Lists folders anew, side by side, and returns those that exist but cannot be listed. */
    Map<String, IOException> list(Collection<String> folders) throws InterruptedIOException {
        Map<String, IOException> failures = new ConcurrentHashMap<>();
        Places all = places();
        List<Callable<Boolean>> tasks = folders.stream()
                .<Callable<Boolean>>map(folder -> () -> {
                    try {
                        listed.put(folder, all.of(folder).list());
                    } catch (FileNotFoundException | NoSuchFileException _) {
                        listed.put(folder, Map.of());
                    } catch (IOException | RuntimeException e) {
                        listed.remove(folder);
                        failures.put(folder, e instanceof IOException io ? io : new IOException(e.getMessage(), e));
                    }
                    return true;
                })
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(FOLDERS_AT_ONCE)) {
            for (Future<Boolean> task : threads.invokeAll(tasks)) {
                if (task.state() == Future.State.FAILED) {
                    throw (Error) task.exceptionNow();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        return failures;
    }

    @Override
    public Kind kind(Location place) throws IOException {
        return entry(place.name()).kind();
    }

    @Override
    public String identity(Location place) throws IOException {
        return places().of(place.name()).identity();
    }

    @Override
    public Listing listing(String folder) {
        return new HadoopListing(this, folder);
    }

    @Override
    public Location fetch(Location file, Staging scratch) throws IOException {
        return fetch(places(), file.name(), file.name(), scratch);
    }

    /** Returns an input as one of this machine, which messages call by a name. */
    static Location fetch(Places places, String name, String place, Staging scratch) throws IOException {
        if (isBlank(place)) {
            return Location.named(place);
        }
        try {
            return new Location(name, places.of(place).fetch(scratch, Names.extension(place)));
        } catch (IOException e) {
            throw IoErrors.reading(name, e);
        }
    }
}
