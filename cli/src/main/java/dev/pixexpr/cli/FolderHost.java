package dev.pixexpr.cli;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.CompileException;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.job.folder.Host;
import dev.pixexpr.job.folder.Summary;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.resource.Resources;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** Tells the user how a run over a folder goes. */
final class FolderHost implements Host {
    /** Of the warnings whose repeats are counted. */
    private static final int MAX_WARNINGS = 1000;

    private final Streams streams;
    private final Resources resources;

    /** How often each warning has come, without the name of its file. */
    private final Map<String, Integer> warnings = new LinkedHashMap<>();

    private final Set<String> diagnostics = new HashSet<>();

    FolderHost(Streams streams, Resources resources) {
        this.streams = streams;
        this.resources = resources;
    }

    @Override
    public Staging staging(boolean overwrites) {
        return Interruption.staging(overwrites);
    }

    @Override
    public WritableByteChannel standardOutput() {
        return streams.bytesOut();
    }

    @Override
    public Runnable start(int files) {
        return Progress.start(streams, files, "files", resources);
    }

    @Override
    public synchronized void warn(String warning, List<String> files) {
        String general = files.stream().reduce(warning, (text, file) -> text.replace(file + ": ", ""));
        if (!warnings.containsKey(general)) {
            streams.warn(general.equals(warning) ? files.getFirst() + ": " + warning : warning);
        }
        if (warnings.containsKey(general) || warnings.size() < MAX_WARNINGS) {
            warnings.merge(general, 1, Integer::sum);
        }
    }

    /** Each file compiles the program, and would repeat its warnings. */
    @Override
    public synchronized void diagnose(String report) {
        if (diagnostics.add(report)) {
            streams.say(report);
        }
    }

    @Override
    public void failed(String file, Throwable failure) {
        if (failure instanceof BackendFailureException || failure instanceof BackendOption.Mistake) {
            throw (RuntimeException) failure;
        }
        if (Interruption.hasCome()) {
            throw new CancellationException();
        }
        String message = Exit.describe(failure, streams);
        streams.say("pixexpr: "
                + (message.contains(file) ? "" : file + (failure instanceof CompileException ? ":\n" : ": "))
                + message);
    }

    /** Counts what has not simply been done, and returns the exit status. */
    synchronized int finish(Summary summary) {
        warnings.forEach((warning, count) -> {
            if (count > 1) {
                streams.warn(count + " files in all: " + warning);
            }
        });
        List<String> parts = new ArrayList<>(List.of(summary.done() + " done"));
        if (summary.earlier() > 0) {
            parts.add(summary.earlier() + " done earlier");
        }
        if (summary.failed() > 0) {
            parts.add(summary.failed() + " failed");
        }
        if (summary.others() > 0) {
            parts.add(summary.others() + " left alone (no picture or video)");
        }
        if (parts.size() > 1) {
            streams.say("pixexpr: files: " + String.join(", ", parts));
        }
        return summary.failed() > 0 ? Exit.FAILURE : Exit.OK;
    }
}
