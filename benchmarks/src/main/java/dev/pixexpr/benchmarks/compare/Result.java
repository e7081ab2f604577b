package dev.pixexpr.benchmarks.compare;

import com.google.gson.JsonObject;
import dev.pixexpr.conformance.json.JsonLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What one tool reached on one workload. */
record Result(Tool tool, String workload, double fps, double firstFrameMillis) {
    /** A peer, or one way to run pixexpr. */
    record Tool(String name, boolean isPeer) {}

    /** Reads a file of results. A line that names no {@code peer} is ours, and is called after the file. */
    static List<Result> read(Path file) throws IOException {
        Tool ours = new Tool(String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ""), false);
        List<Result> results = JsonLines.read(
                file,
                line -> new Result(
                        line.has("peer") ? new Tool(JsonLines.string(line, "peer"), true) : ours,
                        JsonLines.string(line, "name"),
                        positive(line, "fps"),
                        positive(line, "first_frame_ms")));
        if (results.isEmpty()) {
            throw new IllegalArgumentException(file + " holds no result");
        }
        return results;
    }

    private static double positive(JsonObject line, String name) {
        double value = JsonLines.number(line, name);
        if (value <= 0 || Double.isInfinite(value)) {
            throw new IllegalArgumentException("`" + name + "` must be a finite number above 0");
        }
        return value;
    }
}
