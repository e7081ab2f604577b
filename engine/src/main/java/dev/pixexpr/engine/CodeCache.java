package dev.pixexpr.engine;

import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares compiled programs between filters. Code that is in use is never freed; of the rest, the most recently used few
 * are kept. Threads that want the same code wait for one compilation, and hold up no others.
 */
final class CodeCache {
    static final CodeCache SHARED = new CodeCache(16);

    private final int idleLimit;
    private final Map<Key, Entry> entries = new HashMap<>();
    private final SequencedSet<Entry> idle = new LinkedHashSet<>();

    CodeCache(int idleLimit) {
        this.idleLimit = idleLimit;
    }

    /** All that the code of one part of a description depends on. */
    record Key(Object description, int part, String backend, Map<String, String> options) {}

    /** Returns a share in the code for the key. A failure to compile is not remembered. */
    CompiledCode acquire(Key key, Supplier<CompiledCode> compiler) {
        Entry entry;
        synchronized (this) {
            entry = entries.computeIfAbsent(key, Entry::new);
            entry.shares++;
            idle.remove(entry);
        }
        try {
            return new Share(entry, entry.compileOnce(compiler));
        } catch (RuntimeException | Error e) {
            release(entry);
            throw e;
        }
    }

    private synchronized boolean isLastShare(Entry entry) {
        return entry.shares == 1;
    }

    private void release(Entry entry) {
        Entry dropped;
        synchronized (this) {
            if (--entry.shares > 0) {
                return;
            }
            if (entry.code == null) {
                dropped = entry;
            } else {
                idle.add(entry);
                if (idle.size() <= idleLimit) {
                    return;
                }
                dropped = idle.removeFirst();
            }
            entries.remove(dropped.key);
        }
        CompiledCode code = dropped.code;
        if (code != null) {
            code.close();
        }
    }

    private static final class Entry {
        final Key key;
        int shares;
        volatile @Nullable CompiledCode code;

        Entry(Key key) {
            this.key = key;
        }

        synchronized CompiledCode compileOnce(Supplier<CompiledCode> compiler) {
            CompiledCode compiled = code;
            if (compiled == null) {
                compiled = compiler.get();
                code = compiled;
            }
            return compiled;
        }
    }

    private final class Share implements CompiledCode {
        private final Entry entry;
        private final CompiledCode code;

        Share(Entry entry, CompiledCode code) {
            this.entry = entry;
            this.code = code;
        }

        @Override
        public String backend() {
            return code.backend();
        }

        @Override
        public void run(Job job) {
            code.run(job);
        }

        @Override
        public Optional<Tape> tape(Map<String, Float> parameters) {
            return code.tape(parameters);
        }

        /** General code is held by the code of each size, also while that is idle, so its last share is long in coming. */
        @Override
        public void trim() {
            code.trim();
        }

        @Override
        public void close() {
            if (isLastShare(entry)) {
                code.trim();
            }
            release(entry);
        }
    }
}
