package dev.pixexpr.spark.folder;

import dev.pixexpr.job.folder.Listing;
import dev.pixexpr.job.folder.NamePattern;
import dev.pixexpr.job.folder.Names;
import dev.pixexpr.job.folder.Storage.Kind;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.spark.folder.Place.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists a folder level by level, so that the folders of a level are listed side by side. */
final class HadoopListing extends Listing {
    /**
     * A folder that is yet to be listed.
     *
     * @param prefix what the names of its files start with
     * @param closed the identities of the folders not to enter from it: those that are excluded, and those above it
     */
    private record Subfolder(String prefix, Set<String> closed) {}

    private final HadoopStorage storage;

    HadoopListing(HadoopStorage storage, String folder) {
        super(folder);
        this.storage = storage;
    }

    @Override
    protected Location place(String parent, String name, @Nullable String extension) {
        return Location.named(join(parent, Names.output(name, extension)));
    }

    private static String join(String folder, String name) {
        // Without the dot, a name with a colon would be a URL.
        return (folder.isEmpty() ? "./" : folder.endsWith("/") ? folder : folder + "/") + name;
    }

    @Override
    protected void walk(@Nullable NamePattern pattern, List<Location> excluded) throws IOException {
        Set<String> closed = new HashSet<>(Set.of(storage.identity(Location.named(folder))));
        for (Location other : excluded) {
            closed.add(storage.identity(other));
        }
        List<Subfolder> level = List.of(new Subfolder("", closed));
        for (int depth = 0; !level.isEmpty() && (pattern == null || depth < pattern.depth()); depth++) {
            Map<String, IOException> failures = storage.list(
                    level.stream().map(each -> join(folder, each.prefix)).toList());
            if (depth == 0 && !failures.isEmpty()) {
                throw failures.values().iterator().next();
            }
            failures.forEach(this::addUnreadable);
            List<Subfolder> next = new ArrayList<>();
            for (Subfolder subfolder : level) {
                visit(subfolder, pattern, next);
            }
            level = next;
        }
    }

    private void visit(Subfolder subfolder, @Nullable NamePattern pattern, List<Subfolder> next) throws IOException {
        for (Map.Entry<String, Entry> entry :
                storage.entries(join(folder, subfolder.prefix)).entrySet()) {
            String name = subfolder.prefix + entry.getKey();
            Kind kind = entry.getValue().kind();
            if (entry.getKey().startsWith(Staging.PREFIX)) {
                continue;
            }
            if (kind == Kind.FOLDER) {
                Set<String> closed = new HashSet<>(subfolder.closed);
                if (closed.add(storage.identity(Location.named(join(folder, name))))) {
                    next.add(new Subfolder(name + "/", closed));
                }
            } else if (pattern == null || pattern.matches(name)) {
                var _ = add(name, kind);
            }
        }
    }
}
