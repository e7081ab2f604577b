package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.Storage.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/**
 * A place on HDFS, an object store or the like.
 *
 * @param folderIdentities those that are known, so that the server is not asked for each file
 */
record HadoopPlace(FileSystem system, Path path, Map<Path, String> folderIdentities) implements Place {
    @Override
    public Entry entry() throws IOException {
        FileStatus status = status();
        return status == null ? Entry.MISSING : entry(status);
    }

    private static Entry entry(FileStatus status) {
        return new Entry(status.isDirectory() ? Kind.FOLDER : Kind.FILE, status.getLen());
    }

    private @Nullable FileStatus status() throws IOException {
        try {
            return system.getFileStatus(path);
        } catch (FileNotFoundException | IllegalArgumentException _) {
            // The latter is for a name that no file of HDFS can have, such as one with a colon.
            return null;
        }
    }

    @Override
    public Map<String, Entry> list() throws IOException {
        Map<String, Entry> entries = new HashMap<>();
        for (RemoteIterator<FileStatus> files = system.listStatusIterator(path); files.hasNext(); ) {
            FileStatus status = files.next();
            entries.put(status.getPath().getName(), entry(status));
        }
        return entries;
    }

    @Override
    public String identity() throws IOException {
        Path folder = Objects.requireNonNullElse(path.getParent(), path);
        String known = folderIdentities.get(folder);
        if (known == null) {
            URI resolved = system.resolvePath(folder).toUri();
            // The default port may be named or not.
            known = resolved.getScheme() + "://"
                    + String.valueOf(resolved.getAuthority()).replaceFirst(":\\d+$", "") + resolved.getPath();
            folderIdentities.put(folder, known);
        }
        return known + "/" + path.getName();
    }

    @Override
    public Place child(String name) {
        // In this form, a colon starts no URL.
        return new HadoopPlace(system, new Path(path, new Path(null, null, name)), folderIdentities);
    }

    @Override
    public Place parent() {
        return new HadoopPlace(system, path.getParent(), folderIdentities);
    }

    @Override
    public InputStream open() throws IOException {
        return system.open(path);
    }

    @Override
    public OutputStream create() throws IOException {
        return system.create(path, true);
    }

    @Override
    public void createFolder() throws IOException {
        if (!system.mkdirs(path)) {
            throw new IOException("the folder cannot be made");
        }
    }

    /** HDFS replaces a file in one step. An object store deletes it and then copies, and the source goes last. */
    @Override
    public void moveTo(Place target) throws IOException {
        HadoopPlace place = (HadoopPlace) target;
        FileStatus old = place.status();
        if (old != null) {
            system.setPermission(path, old.getPermission());
            FileUtil.rename(system, path, place.path, Options.Rename.OVERWRITE);
        } else if (!system.rename(path, place.path)) {
            throw new IOException("the file system has refused to rename " + path + " to " + place.path);
        }
    }

    @Override
    public void delete() throws IOException {
        if (!system.delete(path, true) && status() != null) {
            throw new IOException("the file system has refused to delete " + path);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
