package dev.pixexpr.media;

import java.io.IOException;
import java.util.List;

/** What was asked for would lose or change something, or cannot be done. The message is the reason alone. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    private final Remedy[] remedies;

    /** Makes a refusal with the ways out of it, the best first. */
    public Refusal(String reason, Remedy... remedies) {
        super(reason);
        this.remedies = remedies.clone();
    }

    /** Returns the refusal of a file that holds one picture to take a second. */
    public static Refusal ofMoreFrames() {
        return new Refusal(
                "it holds one picture, but there are more frames", new Remedy.NumberFiles(), new Remedy.OneFrame());
    }

    /** Returns what the caller could ask for instead. Each is enough by itself. */
    public List<Remedy> remedies() {
        return List.of(remedies);
    }

    Refusal prefixed(String context) {
        return new Refusal(context + getMessage(), remedies);
    }
}
