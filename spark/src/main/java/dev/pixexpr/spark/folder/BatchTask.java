package dev.pixexpr.spark.folder;

import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.EachFile;
import dev.pixexpr.job.folder.Names;
import dev.pixexpr.job.folder.Row;
import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.spark.executor.Workbench;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * What an executor does with a batch.
 *
 * @param outputs what each output is made of
 * @param replaces whether outputs that exist are replaced
 * @param workingFolder the driver's, from which relative names start
 */
record BatchTask(
        EachFile each,
        String backend,
        List<OutputSpec> outputs,
        boolean replaces,
        Ledger ledger,
        String workingFolder,
        Broadcast<SerializableConfiguration> configuration)
        implements Serializable {
    /** Takes a {@link Batch} and returns its {@link Receipt}, both as JSON. */
    String run(String json) throws IOException {
        Batch batch = Batch.GSON.fromJson(json, Batch.class);
        Places places = new Places(configuration.value().value());
        Optional<String> earlier = ledger.complete(places, batch.number());
        if (earlier.isPresent()) {
            return earlier.get();
        }
        try (Staging scratch = new Staging(false)) {
            Attempt attempt = new Attempt(places, scratch, batch.items().getFirst());
            for (Batch.Item item : batch.items()) {
                attempt.run(item);
            }
            Workbench.checkRunning();
            return ledger.commit(places, batch.number(), attempt.receipt);
        }
    }

    private String whole(String name) {
        return HadoopStorage.isBlank(name) ? name : new Path(workingFolder, name).toString();
    }

    /** One go at a batch. */
    private final class Attempt {
        private final Receipt receipt = new Receipt(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        private final Places places;
        private final Staging scratch;

        /** One file for all is among those of the first item, which are therefore fetched only once. */
        private final Batch.Item first;

        private final Map<String, Location> fetched = new HashMap<>();
        private final Set<String> folders = new HashSet<>();

        Attempt(Places places, Staging scratch, Batch.Item first) {
            this.places = places;
            this.scratch = scratch;
            this.first = first;
        }

        /** What goes wrong with a file is noted. What goes wrong with the ledger fails the task, which Spark tries again. */
        void run(Batch.Item item) throws IOException {
            Workbench.checkRunning();
            try (Workbench bench = new Workbench();
                    Staging copies = new Staging(false)) {
                Map<Integer, OutputSpec> written = new TreeMap<>();
                List<Row> rows;
                try {
                    for (int index = 0; index < outputs.size(); index++) {
                        if (item.targets().get(index) instanceof String target) {
                            prepare(target);
                            written.put(index, outputs.get(index).at(bench.file(target, Names.extension(target))));
                        }
                    }
                    rows = bench.run(each, backend, item.name(), sources(item, copies), List.copyOf(written.values()));
                } catch (IOException | RuntimeException | OutOfMemoryError failure) {
                    receipt.failures().add(new Receipt.Failure(item.sources().getFirst(), Workbench.blame(failure)));
                    return;
                } finally {
                    noteWarnings(item, bench);
                }
                for (Map.Entry<Integer, OutputSpec> output : written.entrySet()) {
                    Location file = output.getValue().location();
                    Place staged = ledger.stage(places, output.getKey());
                    staged.store(file.path());
                    receipt.moves().add(new Receipt.Move(staged.toString(), whole(file.name())));
                }
                receipt.done().add(new Receipt.Done(item.name(), rows));
            }
        }

        private List<Location> sources(Batch.Item item, Staging copies) throws IOException {
            List<Location> sources = new ArrayList<>();
            for (String name : item.sources()) {
                Location source = fetched.get(name);
                if (source == null) {
                    source = HadoopStorage.fetch(places, name, whole(name), item == first ? scratch : copies);
                }
                if (item == first) {
                    fetched.put(name, source);
                }
                sources.add(source);
            }
            return sources;
        }

        /** Fails now where the rename would, when it would fail the whole job. */
        private void prepare(String target) throws IOException {
            try {
                Place place = places.of(whole(target));
                Kind kind = place.kind();
                if (kind == Kind.FOLDER) {
                    throw new IOException("it is a folder");
                }
                if (kind != Kind.MISSING && !replaces) {
                    throw new FileAlreadyExistsException(target);
                }
                if (!folders.contains(HadoopStorage.folderOf(target))) {
                    place.parent().createFolder();
                    folders.add(HadoopStorage.folderOf(target));
                }
            } catch (IOException e) {
                throw IoErrors.writing(target, e);
            }
        }

        private void noteWarnings(Batch.Item item, Workbench bench) {
            List<String> files = Stream.concat(
                            item.sources().stream(), item.targets().stream().flatMap(Stream::ofNullable))
                    .toList();
            bench.warnings().forEach(text -> receipt.warnings().add(new Receipt.Warning(text, files)));
            bench.diagnostics().stream()
                    .filter(report -> !receipt.diagnostics().contains(report))
                    .forEach(receipt.diagnostics()::add);
        }
    }
}
