package dev.pixexpr.job.folder;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The files of a further input, of which one goes with each file of the first. */
final class Partners {
    private final String folder;
    private final Map<String, List<String>> byStem;

    /** Takes the {@link Names} of the files, and what messages call their folder. */
    Partners(String folder, Collection<String> names) {
        this.folder = folder;
        byStem = names.stream().collect(Collectors.groupingBy(Names::stem));
    }

    /** Returns the file of the same name, or else the only one whose name differs in its extension alone. */
    String of(String name) throws IOException {
        List<String> candidates = byStem.getOrDefault(Names.stem(name), List.of());
        if (candidates.contains(name)) {
            return name;
        }
        if (candidates.size() != 1) {
            throw new IOException(folder + " has "
                    + (candidates.isEmpty() ? "no file" : String.join(" and ", candidates)) + " to go with it");
        }
        return candidates.getFirst();
    }
}
