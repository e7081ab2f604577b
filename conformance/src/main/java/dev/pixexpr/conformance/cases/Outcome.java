package dev.pixexpr.conformance.cases;

import dev.pixexpr.image.Frame;

/** What came of running a scenario on a backend. */
public sealed interface Outcome {
    /** When a program's own error shows. */
    enum Stage {
        COMPILE,
        RUN;

        /** Returns the name of such an error, for a message. */
        String error() {
            return this == COMPILE ? "a compile error" : "a run-time error";
        }
    }

    /** The program ran to its end. */
    record Output(Frame frame) implements Outcome {}

    /** The program was refused, or failed, in a way that the language provides for. */
    record ProgramError(Stage stage, String message) implements Outcome {}

    /** The backend does not run this kind of program. */
    record Declined(String message) implements Outcome {}

    /** The compiler or the backend broke its contract, which no case can expect. */
    record Broken(String message) implements Outcome {}

    /** Returns a phrase that can follow "got". */
    default String summary() {
        return switch (this) {
            case Output _ -> "a frame";
            case ProgramError(Stage stage, String message) -> stage.error() + ": " + message;
            case Declined(String message) -> "a refusal: " + message;
            case Broken(String message) -> "a fault: " + message;
        };
    }
}
