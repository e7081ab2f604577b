package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.Row;
import java.util.List;

/**
 * What has become of a batch.
 *
 * @param moves those that put the outputs of its files in place
 * @param diagnostics what the compiler has said
 */
record Receipt(
        List<Done> done, List<Failure> failures, List<Move> moves, List<Warning> warnings, List<String> diagnostics) {
    record Done(String name, List<Row> rows) {}

    record Failure(String file, String reason) {}

    /** Both are names of a {@link Place}. */
    record Move(String staged, String target) {}

    /** It may name one of the files. */
    record Warning(String text, List<String> files) {}

    static Receipt parse(String json) {
        return Batch.GSON.fromJson(json, Receipt.class);
    }
}
