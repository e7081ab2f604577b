package dev.pixexpr;

/** The program is valid, but the backend that was asked for does not run its kind, as with frame mode on a GPU. */
public final class DeclinedException extends FilterException {
    private static final long serialVersionUID = 1;

    DeclinedException(String message, Throwable cause) {
        super(message, cause);
    }
}
