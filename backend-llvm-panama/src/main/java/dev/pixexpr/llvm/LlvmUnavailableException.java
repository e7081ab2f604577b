package dev.pixexpr.llvm;

/** No usable libLLVM could be opened. The message is one sentence for the user, with the cause. */
final class LlvmUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LlvmUnavailableException(String message) {
        super(message);
    }
}
