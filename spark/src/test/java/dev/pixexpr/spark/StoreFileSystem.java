package dev.pixexpr.spark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The scheme {@code store:}: local files behind Hadoop's interface, with the rename of an object store, and traps. */
public final class StoreFileSystem extends RawLocalFileSystem {
    /** What stands for the name of any receipt. */
    static final String RECEIPT = "receipt";

    enum Fault {
        FAILS_ONCE,
        FAILS,
        /** The process writes its id in the trap, and waits to be killed. */
        HANGS
    }

    /** Is called by Hadoop. */
    public StoreFileSystem() {}

    /** Has a rename to this file go wrong. The trap is a hidden file beside it, so that it works in any process. */
    static java.nio.file.Path trap(java.nio.file.Path file, Fault fault) throws IOException {
        return Files.writeString(trapOf(file), fault.name());
    }

    private static java.nio.file.Path trapOf(java.nio.file.Path file) {
        return file.resolveSibling(".pixexpr-trap-" + file.getFileName());
    }

    @Override
    public URI getUri() {
        return URI.create("store:///");
    }

    @Override
    public String getScheme() {
        return "store";
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        java.nio.file.Path file = pathToFile(target).toPath();
        spring(trapOf(target.getName().endsWith(".json") ? file.getParent().resolveSibling(RECEIPT) : file));
        return !Files.exists(file) && pathToFile(source).renameTo(file.toFile());
    }

    private static synchronized void spring(java.nio.file.Path trap) throws IOException {
        String fault = Files.exists(trap) ? Files.readString(trap) : "";
        if (fault.equals(Fault.HANGS.name())) {
            Files.writeString(trap, ProcessHandle.current().pid() + "\n");
            while (true) {
                LockSupport.park();
            }
        }
        if (fault.equals(Fault.FAILS_ONCE.name())) {
            Files.delete(trap);
        }
        if (fault.startsWith(Fault.FAILS.name())) {
            throw new IOException("the store is out of order");
        }
    }

    /** The inherited status finds permissions only for {@code file:}. */
    @Override
    public FileStatus getFileStatus(Path file) throws IOException {
        FileStatus status = super.getFileStatus(file);
        String permissions = PosixFilePermissions.toString(
                Files.getPosixFilePermissions(pathToFile(file).toPath()));
        return new FileStatus(
                status.getLen(),
                status.isDirectory(),
                1,
                1,
                0,
                0,
                FsPermission.valueOf("-" + permissions),
                "",
                "",
                status.getPath());
    }

    @Override
    public FileStatus getFileLinkStatus(Path file) throws IOException {
        return getFileStatus(file);
    }

    /** The inherited method starts a process. */
    @Override
    public void setPermission(Path file, FsPermission permission) throws IOException {
        Files.setPosixFilePermissions(
                pathToFile(file).toPath(), PosixFilePermissions.fromString(permission.toString()));
    }
}
