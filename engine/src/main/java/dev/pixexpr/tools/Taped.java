package dev.pixexpr.tools;

import dev.pixexpr.backend.Tape;
import java.util.Optional;

/** A filter that a native host may be able to run by itself. */
public interface Taped {
    /**
     * Returns a tape that fills the filter's one output, with the parameters of its description, if there is one. It may come only
     * after some frames. The host copies the properties and the planes that the {@link dev.pixexpr.Outline} says are copies.
     */
    Optional<Tape> tape();
}
