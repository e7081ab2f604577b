package dev.pixexpr.spark.folder;

import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.job.folder.FolderJob;
import dev.pixexpr.job.folder.FolderPlan;
import dev.pixexpr.job.folder.Host;
import dev.pixexpr.job.folder.Journal;
import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.job.folder.Summary;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.runtime.BoxedUnit;

/** What the driver does with a job: it refuses what would lose a file, hands out batches, and writes the table. */
final class ClusterRun {
    /** A batch is what a lost executor costs, and pays for a task and a receipt. */
    private static final int BATCH_FILES = 256;

    private static final long BATCH_BYTES = 64 << 20;

    /** So that a small collection keeps all cores busy to its end. */
    private static final int BATCHES_A_CORE = 4;

    private final SparkContext context;
    private final HadoopStorage storage;
    private final Places places;
    private final FolderJob job;
    private final FolderPlan plan;
    private final String backend;
    private final Host host;
    private final AtomicInteger failures = new AtomicInteger();

    ClusterRun(SparkContext context, HadoopStorage storage, FolderJob job, String backend, Host host) {
        this.context = context;
        this.storage = storage;
        places = storage.places();
        this.job = job;
        plan = job.plan();
        this.backend = backend;
        this.host = host;
    }

    Summary run() throws IOException {
        listTargets();
        job.checkTargets();
        checkTable();
        Ledger ledger = ledger();
        boolean isInterrupted = ledger.exists(places);
        job.checkJournal(ledger.folders().stream().findFirst().orElse(""), isInterrupted);
        boolean goesOn = isInterrupted && job.resumes();
        // The rows of millions of files wait on the driver's disk.
        try (Staging scratch = host.staging(false);
                Journal done = new Journal(scratch.scratch().resolve("rows"), false)) {
            if (!goesOn) {
                ledger.delete(places);
            }
            ledger.begin(places);
            // An input was not listed if an object store had deleted it, and its output had yet to take its place.
            Set<String> unlisted = new TreeSet<>();
            if (goesOn) {
                ledger.recover(places, (receipt, wasComplete) -> {
                    note(receipt, done);
                    receipt.done().stream()
                            .map(Receipt.Done::name)
                            .filter(name -> !wasComplete && !plan.names().contains(name))
                            .forEach(unlisted::add);
                });
                listTargets();
            }
            List<String> names = job.pending(goesOn ? name -> done.rowsIfDone(name, List.of()) : null);
            runAll(names, job.replaces(isInterrupted), ledger, done);
            writeTable(
                    done,
                    Stream.concat(plan.names().stream(), unlisted.stream())
                            .sorted()
                            .toList());
            ledger.delete(places);
            return plan.finish(names.size(), failures.get(), host);
        }
    }

    /** A folder that cannot be listed fails its files, each when its turn comes. */
    private void listTargets() throws IOException {
        var _ = storage.list(plan.names().stream()
                .flatMap(name -> plan.outputs(name).stream())
                .map(output -> HadoopStorage.folderOf(output.location().name()))
                .collect(Collectors.toSet()));
    }

    private @Nullable Place tableFile() throws IOException {
        Location table = job.table();
        return table == null || table.isStandardStream() ? null : places.of(table.name());
    }

    private void checkTable() throws IOException {
        Place table = tableFile();
        if (table == null) {
            return;
        }
        try {
            Kind kind = table.kind();
            if (kind == Kind.FOLDER || kind == Kind.OTHER) {
                throw new IOException("it is no file");
            }
            if (kind == Kind.FILE && !job.overwrites() && !job.resumes()) {
                throw new FileAlreadyExistsException(table.toString());
            }
            table.parent().createFolder();
        } catch (IOException e) {
            throw IoErrors.writing(table, e);
        }
    }

    private Ledger ledger() throws IOException {
        List<Place> parents = new ArrayList<>();
        for (String folder : plan.folders()) {
            parents.add(places.of(folder));
            if (parents.getLast().kind() == Kind.FILE) {
                throw IoErrors.writing(folder, new IOException("it is no folder"));
            }
        }
        if (parents.isEmpty() && tableFile() instanceof Place table) {
            parents.add(table.parent());
        }
        List<String> folders = new ArrayList<>();
        for (Place parent : parents) {
            Place folder = parent.child(job.journalName());
            if (folder.kind() == Kind.FILE) {
                throw new Refusal(
                        "a run of the folder command has been interrupted here",
                        new Remedy.Other("resume it with that"),
                        new Remedy.Other("delete " + folder));
            }
            folders.add(folder.toString());
        }
        return new Ledger(folders, UUID.randomUUID().toString());
    }

    private void runAll(List<String> names, boolean replaces, Ledger ledger, Journal done) throws IOException {
        Runnable onFile = host.start(names.size());
        List<String> batches = batches(names, replaces, onFile);
        if (batches.isEmpty()) {
            return;
        }
        BatchTask task = new BatchTask(
                job.each(),
                backend,
                plan.outputs(names.getFirst()),
                replaces,
                ledger,
                places.of("").toString(),
                SerializableConfiguration.broadcast(context, places.configuration()));
        JavaRDD<String> receipts = JavaSparkContext.fromSparkContext(context)
                .parallelize(batches, batches.size())
                .map(task::run);
        try {
            forEach(receipts, json -> hear(Receipt.parse(json), done, onFile));
        } catch (SparkException e) {
            Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
            throw new IOException(
                    "the job has failed, and --resume goes on with it: "
                            + String.valueOf(reason.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
    }

    /** Hands over the one value of each partition as it comes, once however often its task has run. */
    private void forEach(JavaRDD<String> values, Consumer<String> action) throws SparkException {
        context.runJob(
                values.rdd(),
                (Function1<Iterator<String>, String> & Serializable) Iterator::next,
                (_, value) -> {
                    action.accept(value);
                    return BoxedUnit.UNIT;
                },
                values.classTag());
    }

    private List<String> batches(List<String> names, boolean replaces, Runnable onFile) {
        int most = Math.clamp(names.size() / (BATCHES_A_CORE * (long) context.defaultParallelism()), 1, BATCH_FILES);
        List<String> batches = new ArrayList<>();
        List<Batch.Item> items = new ArrayList<>();
        long bytes = 0;
        for (String name : names) {
            try {
                bytes += storage.entry(plan.file(name).name()).bytes();
                items.add(item(name, replaces));
            } catch (IOException e) {
                fail(plan.file(name).name(), e, onFile);
            }
            if (!items.isEmpty() && (items.size() == most || bytes >= BATCH_BYTES || name.equals(names.getLast()))) {
                batches.add(Batch.GSON.toJson(new Batch(batches.size(), items)));
                items.clear();
                bytes = 0;
            }
        }
        return batches;
    }

    private Batch.Item item(String name, boolean replaces) throws IOException {
        List<@Nullable String> targets = new ArrayList<>();
        for (OutputSpec output : plan.outputs(name)) {
            targets.add(job.writes(output, replaces) ? output.location().name() : null);
        }
        return new Batch.Item(
                name, plan.sources(name).stream().map(Location::name).toList(), targets);
    }

    private void hear(Receipt receipt, Journal done, Runnable onFile) {
        try {
            note(receipt, done);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        receipt.diagnostics().forEach(host::diagnose);
        receipt.warnings().forEach(warning -> host.warn(warning.text(), warning.files()));
        receipt.failures().forEach(failure -> fail(failure.file(), new IOException(failure.reason()), onFile));
        receipt.done().forEach(_ -> onFile.run());
    }

    private static void note(Receipt receipt, Journal done) throws IOException {
        for (Receipt.Done file : receipt.done()) {
            done.add(file.name(), List.of(), file.rows());
        }
    }

    private void fail(String file, IOException failure, Runnable onFile) {
        failures.incrementAndGet();
        host.failed(file, failure);
        onFile.run();
    }

    private void writeTable(Journal done, List<String> names) throws IOException {
        Location table = job.table();
        if (table == null) {
            return;
        }
        Place file = tableFile();
        if (file == null) {
            done.writeTable(names, table, host.standardOutput());
            return;
        }
        Place staged = file.hiddenSibling();
        try {
            done.writeTable(names, table, Channels.newChannel(staged.create()));
            staged.moveTo(file);
        } catch (IOException e) {
            throw IoErrors.writing(table.name(), e);
        }
    }
}
