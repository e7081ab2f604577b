package dev.pixexpr.job.folder;

import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run over a collection, and its rules for the files that exist already. They are the same wherever it runs.
 *
 * @param table where the properties go, or null
 * @param overwrites whether files that exist are replaced
 * @param resumes whether files that an earlier run has done are passed over
 */
public record FolderJob(
        FolderPlan plan, EachFile each, @Nullable Location table, boolean overwrites, boolean resumes) {
    private static final String JOURNAL = ".pixexpr-journal";

    /** What the journal of an earlier run says. */
    public interface Earlier {
        /** Returns the properties of a file that it has done, and null for any other. */
        @Nullable
        List<Row> rows(String name) throws IOException;
    }

    /** Returns the name of the journal, which lies in the first output folder or, without one, beside the table. */
    public String journalName() {
        return table == null || !plan.folders().isEmpty()
                ? JOURNAL
                : JOURNAL + "-" + table.name().substring(table.name().lastIndexOf('/') + 1);
    }

    /** Refuses outputs that would lose a file. */
    public void checkTargets() throws IOException {
        if (overwrites) {
            checkIndependent();
        } else if (!resumes) {
            for (String name : plan.names()) {
                for (Location target : plan.targets(name)) {
                    if (plan.storage().kind(target) != Kind.MISSING) {
                        throw new Refusal(
                                target.name() + " exists already", new Remedy.Resume(), new Remedy.Overwrite());
                    }
                }
            }
        }
    }

    /** Refuses to replace a file that is read or written for another, as links and nested folders can bring about. */
    private void checkIndependent() throws IOException {
        Map<String, String> writers = new HashMap<>();
        for (String name : plan.names()) {
            for (Location target : plan.targets(name)) {
                String other = isFile(target) ? writers.put(identity(target), name) : null;
                if (other != null) {
                    throw new Refusal("the outputs of " + other + " and " + name + " are one file, " + target.name());
                }
            }
        }
        for (String name : writers.isEmpty() ? List.<String>of() : plan.names()) {
            for (Location source : sourcesIfPaired(name)) {
                String writer = isFile(source) ? writers.getOrDefault(identity(source), name) : name;
                if (!writer.equals(name)) {
                    throw new Refusal(
                            source.name() + " is needed for " + name + ", but would be replaced by the output of "
                                    + writer,
                            new Remedy.Other("write to another folder"));
                }
            }
        }
    }

    /** Refuses to run a file that an earlier run may have replaced by its output, given whether it has left its journal. */
    public void checkJournal(Object journal, boolean exists) throws IOException {
        if (exists != resumes && overwrites && replacesInputs()) {
            throw exists
                    ? new Refusal(
                            "an earlier run has replaced only some of the inputs, which would be run twice",
                            new Remedy.Resume(),
                            new Remedy.Other("delete " + journal + " to run them all"))
                    : new Refusal("no run that replaces these inputs has been interrupted, so there is none to resume");
        }
    }

    private boolean replacesInputs() throws IOException {
        for (String name : plan.names()) {
            for (Location target : plan.targets(name)) {
                for (Location source : isFile(target) ? sourcesIfPaired(name) : List.<Location>of()) {
                    if (isFile(source) && identity(source).equals(identity(target))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Returns whether outputs that exist are replaced. Without a journal, a resumed run takes them for done. */
    public boolean replaces(boolean hasJournal) {
        return overwrites && (hasJournal || !resumes);
    }

    /** Returns the names that are still to be run. A file whose properties were lost is, but keeps its outputs. */
    public List<String> pending(@Nullable Earlier earlier) throws IOException {
        List<String> names = new ArrayList<>();
        for (String name : plan.names()) {
            if (!resumes || !isDone(name, earlier)) {
                names.add(name);
            }
        }
        return names;
    }

    private boolean isDone(String name, @Nullable Earlier earlier) throws IOException {
        boolean hasOutputs = true;
        for (Location target : plan.targets(name)) {
            hasOutputs &= isFile(target);
        }
        List<Row> rows = earlier != null && hasOutputs ? earlier.rows(name) : null;
        if (rows != null && rows.isEmpty() && table != null) {
            throw new Refusal("the earlier run kept no properties, so it can be resumed only without them");
        }
        return rows != null || (hasOutputs && table == null && !replaces(earlier != null));
    }

    /** Returns whether an output of a pending file is written. */
    public boolean writes(OutputSpec output, boolean replaces) throws IOException {
        return replaces || !resumes || !isFile(output.location());
    }

    private List<Location> sourcesIfPaired(String name) {
        try {
            return plan.sources(name);
        } catch (IOException _) {
            // It will fail when its turn comes.
            return List.of(plan.file(name));
        }
    }

    private boolean isFile(Location place) throws IOException {
        return plan.storage().kind(place) == Kind.FILE;
    }

    private String identity(Location place) throws IOException {
        return plan.storage().identity(place);
    }
}
