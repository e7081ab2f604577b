package dev.pixexpr.spark.folder;

import com.google.gson.Gson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of one task. Like its {@link Receipt} it travels as JSON, which is small and needs nothing of the serialiser
 * that Spark is set to.
 */
record Batch(int number, List<Item> items) {
    static final Gson GSON = new Gson();

    /**
     * One file of the first input.
     *
     * @param sources the file of each input
     * @param targets the file of each output, or null for one that is kept as it is
     */
    record Item(String name, List<String> sources, List<@Nullable String> targets) {}
}
