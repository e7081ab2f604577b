package dev.pixexpr.job.folder;

import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.files.Inputs;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which files of a collection are run, with which others, and where their outputs go. */
public final class FolderPlan {
    /** The files of a further input, or its one file for all. */
    private interface Further {
        Location of(String name) throws IOException;
    }

    private final Storage storage;
    private final Listing first;
    private final List<Further> further = new ArrayList<>();
    private final List<OutputSpec> outputs;
    private final @Nullable String extension;

    /**
     * Lists the inputs.
     *
     * @param inputs folders, patterns or single files
     * @param outputs whose locations are folders
     * @param extension that of every output, or null for each input's own
     * @throws Refusal if two files would get one output
     */
    public FolderPlan(Storage storage, List<String> inputs, List<OutputSpec> outputs, @Nullable String extension)
            throws IOException {
        this.storage = storage;
        this.outputs = outputs;
        this.extension = extension;
        List<String> excluded = new ArrayList<>(folders());
        for (String input : inputs.subList(1, inputs.size())) {
            if (storage.isCollection(input)) {
                excluded.add(Listing.root(storage, input));
            }
        }
        first = Listing.of(storage, inputs.getFirst(), excluded);
        if (first.names.isEmpty()) {
            throw new IOException("the folder or pattern " + inputs.getFirst() + " has no picture or video"
                    + (first.others > 0 ? ", by the extensions of its " + first.others + " files" : ""));
        }
        Names.checkOutputs(first.names, outputs.isEmpty() ? null : extension);
        for (String input : inputs.subList(1, inputs.size())) {
            further.add(further(input));
        }
    }

    private Further further(String input) throws IOException {
        if (storage.isCollection(input)) {
            Listing listing = Listing.of(storage, input, folders());
            Partners partners = new Partners(input, listing.names);
            return name -> listing.file(partners.of(name));
        }
        Location file = Location.named(input);
        if (input.matches("(?s)(raw:.*:)?-") || storage.kind(file) == Kind.OTHER) {
            throw new Refusal(
                    input + " is no file but a pipe or the like, and so cannot go with every file",
                    new Remedy.Other("save it to a file first"));
        }
        // What is wrong with it is said once.
        try (Staging scratch = new Staging(false)) {
            check(storage.fetch(file, scratch));
        }
        return _ -> file;
    }

    private static void check(Location file) throws IOException {
        try (Input _ = new Inputs(Channels.newChannel(InputStream.nullInputStream()), _ -> {})
                .open(file, ReadOptions.DEFAULT)) {
            // It can be opened.
        } catch (Refusal _) {
            // The options for reading it may be the remedy.
        } catch (IOException e) {
            throw IoErrors.reading(file.name(), e);
        }
    }

    /** Returns the {@link Names} of the first input's files, sorted. */
    public Collection<String> names() {
        return Collections.unmodifiableSet(first.names);
    }

    /** Returns a file of the first input. */
    public Location file(String name) {
        return first.file(name);
    }

    /** Returns the file of each input that goes with a name. */
    public List<Location> sources(String name) throws IOException {
        List<Location> sources = new ArrayList<>(List.of(file(name)));
        for (Further input : further) {
            sources.add(input.of(name));
        }
        return sources;
    }

    /** Returns the folder of each output. */
    public List<String> folders() {
        return outputs.stream().map(output -> output.location().name()).toList();
    }

    /** Returns the outputs of one file, in the order of their folders. */
    public List<OutputSpec> outputs(String name) {
        return outputs.stream()
                .map(output -> output.at(first.place(output.location().name(), name, extension)))
                .toList();
    }

    List<Location> targets(String name) {
        return outputs(name).stream().map(OutputSpec::location).toList();
    }

    Storage storage() {
        return storage;
    }

    /** Tells the host of the folders that could not be listed, and counts what has become of the rest. */
    public Summary finish(int run, int failed, Host host) {
        first.unreadable.forEach(host::failed);
        return new Summary(run - failed, failed + first.unreadable.size(), first.names.size() - run, first.others);
    }
}
