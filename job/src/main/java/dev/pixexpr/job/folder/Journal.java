package dev.pixexpr.job.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.pixexpr.media.files.Location;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run has done, with their properties, as lines of JSON. A line is written just before a file's outputs
 * are put in place, and says what lay there. So wherever the run is killed, it can be told whether they were, even if
 * they replace their input.
 */
public final class Journal implements Closeable {
    private static final Gson GSON = new Gson();

    /** The stamps are those of the targets before the outputs took their places. */
    private record Entry(String name, List<String> stamps, List<Row> rows) {}

    private record Span(long offset, int length) {}

    private final RandomAccessFile file;
    private final Map<String, Span> lines = new HashMap<>();
    private long end;

    /** Opens a journal, with the lines that it has or without them. */
    public Journal(Path path, boolean keepsLines) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        if (file.getChannel().tryLock() == null) {
            file.close();
            throw new IOException("another run is at work there");
        }
        if (keepsLines) {
            // Not closed, which would close the file.
            index(new BufferedReader(Channels.newReader(file.getChannel(), ISO_8859_1)));
        }
        file.setLength(end);
    }

    private void index(BufferedReader reader) throws IOException {
        long size = file.length();
        try {
            for (String line = reader.readLine();
                    line != null && end + line.length() < size;
                    line = reader.readLine()) {
                lines.put(parse(line.getBytes(ISO_8859_1)).name, new Span(end, line.length()));
                end += line.length() + 1;
            }
        } catch (JsonParseException _) {
            // What a crash of the machine has left of the last lines.
        }
    }

    /** Notes a file whose outputs are about to take these places. */
    public void add(String name, List<Location> targets, List<Row> rows) throws IOException {
        List<String> stamps = new ArrayList<>();
        for (Location target : targets) {
            stamps.add(stamp(target.path()));
        }
        byte[] line = (GSON.toJson(new Entry(name, stamps, rows)) + "\n").getBytes(UTF_8);
        synchronized (this) {
            file.seek(end);
            file.write(line);
            lines.put(name, new Span(end, line.length - 1));
            end += line.length;
        }
    }

    /** Returns the rows of a file that has been noted and whose outputs have taken their places, or else null. */
    public @Nullable List<Row> rowsIfDone(String name, List<Location> targets) throws IOException {
        Entry entry = entry(name);
        if (entry == null) {
            return null;
        }
        for (int index = 0; index < Math.min(targets.size(), entry.stamps.size()); index++) {
            if (stamp(targets.get(index).path()).equals(entry.stamps.get(index))) {
                return null;
            }
        }
        return entry.rows;
    }

    /** Forgets a file that has failed after all. */
    synchronized void remove(String name) {
        lines.remove(name);
    }

    /** Writes the rows of these files to a channel, in the form that the table's name asks for, and closes it. */
    public void writeTable(Collection<String> names, Location table, WritableByteChannel channel) throws IOException {
        PropertyTable.write(
                action -> {
                    for (String name : names) {
                        if (entry(name) instanceof Entry entry) {
                            entry.rows.forEach(action);
                        }
                    }
                },
                PropertyTable.isCsv(table.name()),
                channel);
    }

    private synchronized @Nullable Entry entry(String name) throws IOException {
        Span span = lines.get(name);
        if (span == null) {
            return null;
        }
        byte[] line = new byte[span.length];
        file.seek(span.offset);
        file.readFully(line);
        return parse(line);
    }

    private static Entry parse(byte[] line) {
        Entry entry = GSON.fromJson(new String(line, UTF_8), Entry.class);
        if (entry == null) {
            throw new JsonParseException("an empty line");
        }
        return entry;
    }

    private static String stamp(Path target) throws IOException {
        if (!Files.exists(target)) {
            return "";
        }
        BasicFileAttributes attributes = Files.readAttributes(target, BasicFileAttributes.class);
        return attributes.size() + " " + attributes.lastModifiedTime();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
