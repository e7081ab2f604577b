package dev.pixexpr.cli;

import dev.pixexpr.cli.usage.UsageException;
import picocli.CommandLine.Option;

/** The option that says how many threads compute. */
final class ThreadsOption {
    @Option(names = "--threads", paramLabel = "N", description = "Threads that compute; by default one a processor.")
    private int threads = Runtime.getRuntime().availableProcessors();

    int count() {
        if (threads < 1) {
            throw new UsageException("--threads is at least 1, not " + threads);
        }
        return threads;
    }
}
