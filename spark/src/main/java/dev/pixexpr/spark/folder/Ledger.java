package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.IoErrors;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The journal of a job, which has each file run once however often a task is tried. A task writes its outputs under
 * random names, then its {@link Receipt}, and only then renames them. Whoever finds a receipt does the renames that are
 * left, and runs nothing. So an output may even replace its input.
 *
 * @param folders a hidden folder for the outputs of each output folder, since a rename stays within a file system. The
 *     first also holds the receipts, and the name of the run that may write them
 * @param run the name of this run
 */
record Ledger(List<String> folders, String run) implements Serializable {
    private static final String OWNER = "run";
    private static final String RECEIPT = ".json";

    /** Hears of a batch that an earlier run has done, and whether its outputs were all in place. */
    interface Reader {
        void accept(Receipt receipt, boolean wasComplete) throws IOException;
    }

    private Place first(Places places, String name) throws IOException {
        return places.of(folders.getFirst()).child(name);
    }

    /** Returns whether a run has begun and not ended. */
    boolean exists(Places places) throws IOException {
        return !folders.isEmpty() && first(places, OWNER).kind() == Kind.FILE;
    }

    /** Makes this the run that may write receipts. */
    void begin(Places places) throws IOException {
        for (String folder : folders) {
            try {
                places.of(folder).createFolder();
            } catch (IOException e) {
                throw IoErrors.writing(places.of(folder).parent(), e);
            }
        }
        if (!folders.isEmpty()) {
            first(places, OWNER).writeText(run);
        }
    }

    /** Completes the batches of earlier runs that have a receipt. */
    void recover(Places places, Reader reader) throws IOException {
        Set<String> present = new HashSet<>();
        for (String folder : folders) {
            present.addAll(places.of(folder).list().keySet());
        }
        for (String name : present) {
            if (name.endsWith(RECEIPT)) {
                Receipt receipt = Receipt.parse(first(places, name).readText());
                boolean wasComplete = true;
                for (Receipt.Move move : receipt.moves()) {
                    if (present.contains(move.staged().substring(move.staged().lastIndexOf('/') + 1))) {
                        move(places, move);
                        wasComplete = false;
                    }
                }
                reader.accept(receipt, wasComplete);
            }
        }
    }

    /** Returns a new place in which a file for that output can wait. */
    Place stage(Places places, int output) throws IOException {
        return places.of(folders.get(output)).child(UUID.randomUUID().toString());
    }

    /** Completes a batch if an earlier attempt has left its receipt, and returns that. */
    Optional<String> complete(Places places, int batch) throws IOException {
        Place file = receipt(places, batch);
        if (file == null || file.kind() == Kind.MISSING) {
            return Optional.empty();
        }
        String json = file.readText();
        for (Receipt.Move move : Receipt.parse(json).moves()) {
            if (places.of(move.staged()).kind() == Kind.FILE) {
                move(places, move);
            }
        }
        checkOwner(places);
        return Optional.of(json);
    }

    /** Puts the outputs of a batch in place, unless another attempt has come first. Returns the receipt that holds. */
    String commit(Places places, int batch, Receipt receipt) throws IOException {
        Optional<String> earlier = complete(places, batch);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        String json = Batch.GSON.toJson(receipt);
        Place file = receipt(places, batch);
        if (file != null) {
            checkOwner(places);
            file.writeText(json);
        }
        for (Receipt.Move move : receipt.moves()) {
            move(places, move);
        }
        return json;
    }

    private @Nullable Place receipt(Places places, int batch) throws IOException {
        return folders.isEmpty() ? null : first(places, run + "-" + batch + RECEIPT);
    }

    /** An executor that was given up for lost may run on after its job. */
    private void checkOwner(Places places) throws IOException {
        if (!exists(places) || !first(places, OWNER).readText().equals(run)) {
            throw new IOException(folders.getFirst()
                    + " is gone or another job's; executors must see the same files as the driver, "
                    + "and a folder takes one job at a time");
        }
    }

    private static void move(Places places, Receipt.Move move) throws IOException {
        try {
            places.of(move.staged()).moveTo(places.of(move.target()));
        } catch (IOException e) {
            throw IoErrors.writing(move.target(), e);
        }
    }

    /** The owner goes first, so that nobody trusts a ledger of which only some receipts are left. */
    void delete(Places places) throws IOException {
        if (exists(places)) {
            first(places, OWNER).delete();
        }
        for (String folder : folders) {
            places.of(folder).delete();
        }
    }
}
