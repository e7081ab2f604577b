package dev.pixexpr.job.folder;

import dev.pixexpr.Engine;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.files.Outputs;
import dev.pixexpr.media.files.WriteOptions;
import dev.pixexpr.media.io.Descriptor;
import dev.pixexpr.media.io.Staging;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs every file of a job on this machine, several at once. A file that fails is reported, and the rest are done. */
public final class FolderRun {
    private final FolderJob job;
    private final FolderPlan plan;
    private final Engine engine;
    private final int workers;
    private final Host host;
    private final AtomicInteger failures = new AtomicInteger();

    /**
     * Prepares a run.
     *
     * @param workers how many files may be at work at once
     */
    public FolderRun(FolderJob job, Engine engine, int workers, Host host) {
        this.job = job;
        plan = job.plan();
        this.engine = engine.withThreads(Math.max(1, workers / plan.names().size()))
                .withWarnings(warning -> host.diagnose(warning.report()));
        this.workers = workers;
        this.host = host;
    }

    /** Refuses what would lose a file, and then runs. */
    public Summary run() throws IOException {
        job.checkTargets();
        try (Staging staging = host.staging(job.overwrites() || job.resumes())) {
            Path journalPath = journalPath(staging);
            if (journalPath != null && Files.isDirectory(journalPath)) {
                throw new Refusal(
                        "a job on Spark has been interrupted here",
                        new Remedy.Other("resume it there"),
                        new Remedy.Other("delete " + journalPath));
            }
            for (String folder : plan.folders()) {
                create(Path.of(folder));
            }
            Location table = job.table();
            if (table != null && !table.isStandardStream()) {
                try {
                    var _ = staging.check(table.path());
                } catch (IOException e) {
                    throw IoErrors.writing(table.name(), e);
                }
            }
            boolean hasJournal = journalPath != null && Files.exists(journalPath);
            List<String> names;
            try (Journal journal = journalPath == null ? null : open(journalPath, hasJournal)) {
                names = job.pending(
                        journal != null && hasJournal ? name -> journal.rowsIfDone(name, plan.targets(name)) : null);
                if (job.resumes()) {
                    removeLeftovers();
                }
                runAll(names, journal, job.replaces(hasJournal));
                if (table != null) {
                    writeTable(table, Objects.requireNonNull(journal), staging);
                }
                staging.commit();
            }
            if (journalPath != null) {
                Files.delete(journalPath);
            }
            return plan.finish(names.size(), failures.get(), host);
        }
    }

    private static void create(Path folder) throws IOException {
        try {
            if (Files.exists(folder) && !Files.isDirectory(folder)) {
                throw new IOException("it is no folder");
            }
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw IoErrors.writing(folder, e);
        }
    }

    /** Returns null if the outputs that exist tell all there is to know. */
    private @Nullable Path journalPath(Staging staging) throws IOException {
        Location table = job.table();
        if (!plan.folders().isEmpty()) {
            Path path = Path.of(plan.folders().getFirst(), job.journalName());
            return table != null || job.overwrites() || Files.exists(path) ? path : null;
        }
        Path file = Objects.requireNonNull(table).path();
        return table.isStandardStream()
                        || Staging.isSpecial(file)
                        || Descriptor.of(file).isPresent()
                ? staging.scratch().resolve(job.journalName())
                : file.resolveSibling(job.journalName());
    }

    private Journal open(Path path, boolean exists) throws IOException {
        job.checkJournal(path, exists);
        try {
            return new Journal(path, job.resumes());
        } catch (IOException e) {
            throw IoErrors.writing(path.toAbsolutePath().resolveSibling(""), e);
        }
    }

    private void removeLeftovers() throws IOException {
        for (String folder : plan.folders()) {
            for (Path leftover : LocalListing.leftovers(folder)) {
                // A journal that is a folder is that of a job on Spark, further down.
                if (!leftover.endsWith(job.journalName())) {
                    Staging.delete(leftover);
                }
            }
        }
    }

    private void runAll(List<String> names, @Nullable Journal journal, boolean replaces) throws IOException {
        Runnable onFile = host.start(names.size());
        AtomicInteger next = new AtomicInteger();
        Callable<Integer> worker = () -> {
            try (Desk desk = new Desk(replaces)) {
                for (int index = next.getAndIncrement(); index < names.size(); index = next.getAndIncrement()) {
                    runOrReport(names.get(index), journal, desk);
                    onFile.run();
                }
                return 0;
            } finally {
                // If the host has ended the run, the others start nothing more.
                next.set(names.size());
            }
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(
                workers, Thread.ofPlatform().name("pixexpr-file").factory())) {
            for (Future<Integer> result : threads.invokeAll(Collections.nCopies(workers, worker))) {
                var _ = result.get();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(e.getCause());
        }
    }

    /** The staging area of one worker. It serves several files, since removing a folder takes as long as a small picture. */
    private final class Desk implements AutoCloseable {
        private static final int FILES = 64;

        private final boolean replaces;
        private @Nullable Staging staging;
        private int files;

        Desk(boolean replaces) {
            this.replaces = replaces;
        }

        Staging staging() {
            if (staging == null || ++files % FILES == 0) {
                close();
                staging = host.staging(replaces);
            }
            return staging;
        }

        @Override
        public void close() {
            if (staging != null) {
                staging.close();
                staging = null;
            }
        }
    }

    private void runOrReport(String name, @Nullable Journal journal, Desk desk) {
        try {
            runOne(name, journal, desk);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            // What has been half written goes with it.
            desk.close();
            failures.incrementAndGet();
            if (journal != null) {
                journal.remove(name);
            }
            host.failed(plan.file(name).name(), failure);
        }
    }

    private void runOne(String name, @Nullable Journal journal, Desk desk) throws IOException {
        List<Location> sources = plan.sources(name);
        List<OutputSpec> outputs = new ArrayList<>();
        for (OutputSpec output : plan.outputs(name)) {
            if (job.writes(output, desk.replaces)) {
                outputs.add(output);
            }
        }
        List<Location> targets = outputs.stream().map(OutputSpec::location).toList();
        for (Location target : targets) {
            Path folder = target.path().resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        }
        List<String> files = Stream.concat(sources.stream(), targets.stream())
                .map(Location::name)
                .toList();
        Staging staging = desk.staging();
        List<Row> rows = job.each().run(name, sources, outputs, staging, engine, warning -> host.warn(warning, files));
        if (journal != null) {
            journal.add(name, targets, rows);
        }
        staging.commit();
    }

    private void writeTable(Location table, Journal journal, Staging staging) throws IOException {
        try {
            journal.writeTable(
                    plan.names(),
                    table,
                    new Outputs(staging, host.standardOutput(), WriteOptions.DEFAULT, _ -> {}).channel(table));
        } catch (IOException e) {
            throw IoErrors.writing(Outputs.label(table), e);
        }
    }
}
