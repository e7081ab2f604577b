package dev.pixexpr.conformance.bench;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads files of workloads and of results: one flat JSON object a line. */
public final class JsonLines {
    private static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    private JsonLines() {}

    /**
     * Returns what the reader makes of each line that is not blank.
     *
     * @throws IllegalArgumentException naming the file and the line, if that is no JSON object or the reader refuses it
     */
    public static <T> List<T> read(Path file, Function<JsonObject, T> reader) throws IOException {
        List<String> lines = new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                .replaceFirst("^\uFEFF", "")
                .lines()
                .toList();
        List<T> values = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String place = file + ":" + (index + 1) + ": ";
            try {
                if (!lines.get(index).isBlank()) {
                    values.add(reader.apply(JSON.fromJson(lines.get(index), JsonObject.class)));
                }
            } catch (JsonParseException e) {
                throw new IllegalArgumentException(place + "the line is not a JSON object", e);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(place + e.getMessage(), e);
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
