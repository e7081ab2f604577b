package dev.pixexpr.job.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.pixexpr.job.PropertyLog;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Picture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the properties of many frames, as CSV with a column for each property or as lines of JSON. */
public final class PropertyTable {
    private static final List<String> KEYS = List.of("file", "frame");
    private static final Pattern NUMBER = Pattern.compile("(-?(\\d+(\\.\\d+)?(E-?\\d+)?|inf)|nan)?");

    /** What a spreadsheet would compute, and what starts with the mark that prevents it. */
    private static final Pattern FORMULA = Pattern.compile("[\t\r\n']|[\\s\\p{Z}]*[-=+@\uff0d\uff1d\uff0b\uff20]");

    /** All text is quoted, so that a spreadsheet that splits at semicolons finds no formula inside it. */
    private static final QuoteStrategy TEXT_QUOTED = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int column, String value) {
            return !NUMBER.matcher(value).matches() && (line > 1 || !value.matches("\\w+"));
        }
    };

    /** Rows that can be gone through more than once, and need not all be in memory. */
    interface Rows {
        void forEach(Consumer<Row> action) throws IOException;
    }

    private PropertyTable() {}

    /** Returns whether a file of that name is to be CSV. */
    public static boolean isCsv(String name) {
        return Names.extension(name).equalsIgnoreCase("csv");
    }

    /** Writes the rows to a channel, and closes it. */
    static void write(Rows rows, boolean isCsv, WritableByteChannel channel) throws IOException {
        try (Writer out = Channels.newWriter(channel, UTF_8)) {
            if (isCsv) {
                writeCsv(rows, out);
            } else {
                rows.forEach(row -> writeJson(row, out));
            }
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    /**
     * Returns an output that writes the CSV of one clip when it is finished, since only then are the columns known.
     *
     * @param first the number of the first frame
     * @param scratch a folder in which the rows wait
     */
    public static Output ofClip(String name, long first, WritableByteChannel channel, Path scratch) throws IOException {
        Path lines = scratch.resolve("properties");
        Output log =
                new PropertyLog(Files.newByteChannel(lines, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        return new Output() {
            @Override
            public void write(long index, Picture picture) throws IOException {
                log.write(index, picture);
            }

            @Override
            public void finish() throws IOException {
                log.finish();
                PropertyTable.write(
                        action -> {
                            AtomicLong frame = new AtomicLong(first);
                            try (Stream<String> stream = Files.lines(lines)) {
                                stream.forEachOrdered(
                                        line -> action.accept(new Row(name, frame.getAndIncrement(), line)));
                            }
                        },
                        true,
                        channel);
            }

            @Override
            public void close() throws IOException {
                try (channel) {
                    log.close();
                }
            }
        };
    }

    private static void writeCsv(Rows rows, Writer out) throws IOException {
        Set<String> columns = new TreeSet<>();
        rows.forEach(row -> columns.addAll(properties(row).keySet()));
        try (CsvWriter csv = CsvWriter.builder().quoteStrategy(TEXT_QUOTED).build(out)) {
            csv.writeRecord(Stream.concat(
                            KEYS.stream(),
                            columns.stream().map(name -> KEYS.contains(name) ? "property " + name : text(name)))
                    .toList());
            rows.forEach(row -> {
                JsonObject properties = properties(row);
                csv.writeRecord(Stream.concat(
                                Stream.of(text(row.file()), Long.toString(row.frame())),
                                columns.stream().map(name -> cell(properties.get(name))))
                        .toList());
            });
        }
    }

    private static String cell(@Nullable JsonElement value) {
        if (value == null) {
            return "";
        }
        String text = value.isJsonArray() ? value.toString() : value.getAsString();
        return NUMBER.matcher(text).matches() ? text : text(text);
    }

    private static String text(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private static void writeJson(Row row, Writer out) {
        JsonObject line = new JsonObject();
        line.addProperty("file", row.file());
        line.addProperty("frame", row.frame());
        line.add("properties", properties(row));
        try {
            out.write(line + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonObject properties(Row row) {
        return JsonParser.parseString(row.properties()).getAsJsonObject();
    }
}
