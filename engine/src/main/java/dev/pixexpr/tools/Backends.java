package dev.pixexpr.tools;

import dev.pixexpr.backend.Backend;
import java.util.Collections;
import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the backends, once. None loads its library or device before it is used. */
public final class Backends {
    /** A service loader does not promise to get past a broken provider, so failures are counted. */
    private static final int MAX_BROKEN = 16;

    private static final SortedMap<String, Backend> INSTALLED = discover();

    private Backends() {}

    /** Returns the backends by name. One whose classes cannot be loaded is left out. */
    public static SortedMap<String, Backend> installed() {
        return INSTALLED;
    }

    private static SortedMap<String, Backend> discover() {
        SortedMap<String, Backend> found = new TreeMap<>();
        Iterator<Backend> providers = ServiceLoader.load(Backend.class, Backends.class.getClassLoader())
                .iterator();
        int broken = 0;
        while (broken < MAX_BROKEN) {
            try {
                if (!providers.hasNext()) {
                    break;
                }
                Backend backend = providers.next();
                found.putIfAbsent(backend.name(), backend);
            } catch (ServiceConfigurationError | LinkageError e) {
                System.getLogger("dev.pixexpr").log(System.Logger.Level.WARNING, "a backend cannot be loaded: " + e);
                broken++;
            }
        }
        return Collections.unmodifiableSortedMap(found);
    }
}
