package dev.pixexpr.conformance.cases;

import org.jspecify.annotations.Nullable;

/** A case file is malformed. The message names the file, the line and the field. */
public final class CaseFileException extends Exception {
    private static final long serialVersionUID = 1;

    CaseFileException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
