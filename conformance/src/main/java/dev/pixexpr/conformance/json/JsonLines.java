package dev.pixexpr.conformance.json;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads files of cases, of workloads and of results: one JSON object a line. */
public final class JsonLines {
    private static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    private JsonLines() {}

    /**
     * Returns what the reader makes of the object on each line that is not blank.
     *
     * @throws IllegalArgumentException naming the file and the line, if that is no JSON object or the reader refuses it
     */
    public static <T> List<T> read(Path file, Function<JsonObject, T> reader) throws IOException {
        return readLines(file, line -> {
            try {
                return reader.apply(JSON.fromJson(line, JsonObject.class));
            } catch (JsonParseException e) {
                throw new IllegalArgumentException("the line is not a JSON object", e);
            }
        });
    }

    /** As {@link #read}, for a reader that takes the text of a line. */
    public static <T> List<T> readLines(Path file, Function<String, T> reader) throws IOException {
        List<String> lines;
        try {
            lines = Files.readString(file).replaceFirst("^\uFEFF", "").lines().toList();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + " is not UTF-8 text", e);
        }
        List<T> values = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            try {
                if (!lines.get(index).isBlank()) {
                    values.add(reader.apply(lines.get(index)));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(file + ":" + (index + 1) + ": " + e.getMessage(), e);
            }
        }
        return values;
    }

    /** Returns a member that must be a string. */
    public static String string(JsonObject line, String name) {
        if (line.get(name) instanceof JsonPrimitive value && value.isString()) {
            return value.getAsString();
        }
        throw new IllegalArgumentException("`" + name + "` must be a string");
    }

    /** Returns a member that must be a number. */
    public static double number(JsonObject line, String name) {
        if (line.get(name) instanceof JsonPrimitive value && value.isNumber()) {
            return value.getAsDouble();
        }
        throw new IllegalArgumentException("`" + name + "` must be a number");
    }
}
