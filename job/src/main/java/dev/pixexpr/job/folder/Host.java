package dev.pixexpr.job.folder;

import dev.pixexpr.media.io.Staging;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/** What the program that runs a folder gives and hears. Any thread may call it. */
public interface Host {
    /** Returns a staging area, which the host may close if it is stopped. */
    Staging staging(boolean overwrites);

    /** Returns where a table called {@code -} goes. */
    WritableByteChannel standardOutput();

    /** Hears how many files are to be run, and returns what to call after each. */
    Runnable start(int files);

    /** Hears a warning that may name one of these files. */
    void warn(String warning, List<String> files);

    /** Hears the report of a compiler's warning, which many files may bring. */
    void diagnose(String report);

    /** Hears of a file that has failed, and may throw to end the run. */
    void failed(String file, Throwable failure);
}
