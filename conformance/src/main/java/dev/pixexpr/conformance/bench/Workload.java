package dev.pixexpr.conformance.bench;

import com.google.gson.JsonObject;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Source;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.json.JsonLines;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * A program that stands for a kind of work.
 *
 * @param name what results call it
 * @param kind such as {@code point} or {@code stencil}
 * @param format the format of the inputs and the output
 * @param clips the number of inputs
 * @param syntax the language of the program
 * @param mode how often it runs
 * @param program its text, which serves all planes
 */
public record Workload(String name, String kind, Format format, int clips, Syntax syntax, Mode mode, String program) {
    private static final int MAX_CLIPS = 1_000;

    /**
     * Returns the workloads of a file, which has at least one.
     *
     * @throws IllegalArgumentException if the file is malformed
     */
    public static List<Workload> read(Path file) throws IOException {
        List<Workload> workloads = JsonLines.read(file, Workload::parse);
        if (workloads.isEmpty()) {
            throw new IllegalArgumentException(file + " holds no workload");
        }
        return workloads;
    }

    /**
     * Returns the workloads that have one of these names or kinds, in their own order; all of them if none is given.
     *
     * @throws IllegalArgumentException if a word fits no workload
     */
    public static List<Workload> select(List<Workload> all, List<String> words) {
        for (String word : words) {
            if (all.stream().noneMatch(workload -> workload.answersTo(word))) {
                List<String> kinds = all.stream().map(Workload::kind).distinct().toList();
                List<String> names = all.stream().map(Workload::name).toList();
                throw new IllegalArgumentException("no workload has the name or kind `" + word + "`; the kinds are "
                        + String.join(", ", kinds) + "; the names are " + String.join(", ", names));
            }
        }
        return all.stream()
                .filter(workload -> words.isEmpty() || words.stream().anyMatch(workload::answersTo))
                .toList();
    }

    private boolean answersTo(String word) {
        return word.equalsIgnoreCase(name) || word.equalsIgnoreCase(kind);
    }

    private static Workload parse(JsonObject line) {
        double clips = JsonLines.number(line, "clips");
        if (clips < 1 || clips > MAX_CLIPS || clips != Math.rint(clips)) {
            throw new IllegalArgumentException("`clips` must be a whole number from 1 to " + MAX_CLIPS);
        }
        return new Workload(
                JsonLines.string(line, "name"),
                JsonLines.string(line, "kind"),
                Format.of(JsonLines.string(line, "format")),
                (int) clips,
                choice(line, "syntax", Syntax.values()),
                choice(line, "mode", Mode.values()),
                JsonLines.string(line, "expr"));
    }

    private static <E extends Enum<E>> E choice(JsonObject line, String name, E[] choices) {
        String word = JsonLines.string(line, name);
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(word)) {
                return choice;
            }
        }
        throw new IllegalArgumentException("`" + name + "` must be one of "
                + List.of(choices).toString().toLowerCase(Locale.ROOT) + ", not `" + word + "`");
    }

    /** Describes the filter for frames of that size. */
    public FilterSpec spec(int width, int height) {
        return FilterSpec.of(syntax, List.of(new Source(name, program)))
                .withMode(mode)
                .withInputs(Collections.nCopies(clips, new FrameType(format, width, height)));
    }
}
