package dev.pixexpr.spark.folder;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Finds what a name means, as Hadoop reads it: a URL, or a path on the default file system. */
final class Places {
    private final Configuration configuration;
    private final Map<Path, String> folderIdentities = new ConcurrentHashMap<>();

    Places(Configuration configuration) {
        this.configuration = configuration;
    }

    Configuration configuration() {
        return configuration;
    }

    Place of(String name) throws IOException {
        try {
            Path path = new Path(name.isEmpty() ? Path.CUR_DIR : name);
            FileSystem system = path.getFileSystem(configuration);
            Path whole = system.makeQualified(path);
            return system instanceof LocalFileSystem local
                    ? new MountedPlace(local.pathToFile(whole).toPath())
                    : new HadoopPlace(system, whole, folderIdentities);
        } catch (RuntimeException e) {
            // Hadoop throws these for a malformed name, an unknown host, and a file system whose jar is missing.
            throw new IOException(e.getMessage(), e);
        }
    }
}
