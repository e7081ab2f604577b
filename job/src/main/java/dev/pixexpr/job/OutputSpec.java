package dev.pixexpr.job;

import dev.pixexpr.media.files.Location;
import java.io.Serializable;
import java.util.List;

/**
 * One file that a job writes, made of outputs of its filter. They are counted from 0.
 *
 * @param frames the output that gives its frames
 * @param alpha the gray output that gives its alpha, or {@link #CARRIED}
 * @param bands the gray outputs that give its further bands; without any, it has those of the input
 */
public record OutputSpec(Location location, int frames, int alpha, List<Integer> bands) implements Serializable {
    /** The alpha is the input's. */
    public static final int CARRIED = -1;

    /** Copies the list. */
    public OutputSpec {
        bands = List.copyOf(bands);
    }

    /** Returns a file of the first output. */
    public static OutputSpec of(Location location) {
        return new OutputSpec(location, 0, CARRIED, List.of());
    }

    /** Returns this output for another file. */
    public OutputSpec at(Location other) {
        return new OutputSpec(other, frames, alpha, bands);
    }
}
