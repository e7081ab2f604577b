package dev.pixexpr.spark.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** A file or a folder on any file system. Its {@code toString} names it for every machine of the cluster. */
sealed interface Place permits MountedPlace, HadoopPlace {
    /** What a folder holds under one name. */
    record Entry(Kind kind, long bytes) {
        static final Entry MISSING = new Entry(Kind.MISSING, 0);
    }

    Entry entry() throws IOException;

    /** Returns what this folder holds, by name. */
    Map<String, Entry> list() throws IOException;

    /** Returns a text that all its names share. */
    String identity() throws IOException;

    Place child(String name);

    Place parent();

    InputStream open() throws IOException;

    /** Starts the file anew. Its folder exists. */
    OutputStream create() throws IOException;

    /** Makes this folder and those above it. */
    void createFolder() throws IOException;

    /** Renames it within its file system. A file that it replaces passes on its permissions. */
    void moveTo(Place target) throws IOException;

    /** Removes it with all that it holds, if it exists. */
    void delete() throws IOException;

    /** Returns the file as one of this machine, for which it may be copied to the scratch area. */
    default Path fetch(Staging scratch, String extension) throws IOException {
        Path copy = scratch.scratch().resolve("input." + extension);
        try (InputStream in = open()) {
            Files.copy(in, copy);
        }
        return copy;
    }

    default Kind kind() throws IOException {
        return entry().kind();
    }

    default void store(Path file) throws IOException {
        try (OutputStream out = create()) {
            Files.copy(file, out);
        }
    }

    default String readText() throws IOException {
        try (InputStream in = open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Writes the file under another name first, so that it appears only when it is complete. */
    default void writeText(String text) throws IOException {
        Place staged = hiddenSibling();
        try (OutputStream out = staged.create()) {
            out.write(text.getBytes(UTF_8));
        }
        staged.moveTo(this);
    }

    default Place hiddenSibling() {
        return parent().child(".pixexpr-" + UUID.randomUUID());
    }
}
