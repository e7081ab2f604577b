package dev.pixexpr.frontend.infix.macro;

import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.frontend.infix.text.Problem;
import dev.pixexpr.frontend.infix.text.Token;
import dev.pixexpr.frontend.lower.PlaneDraft;
import dev.pixexpr.ir.Builder;
import java.util.List;

/**
 * Bounds the time and the memory of preprocessing. The limit on the result does not, since macros can do any amount of
 * work to give one number, or nothing. All the passes of a text share one.
 */
public final class Budget {
    /** The limit on the tokens of a text after expansion, and on any part of it on the way there. */
    private static final int TOKENS = PlaneDraft.SIZE_LIMIT;

    /** How many references to a token take the memory of one copy of it. */
    static final int COPY = 8;

    /** The work that one use of a macro counts as. Its tokens remember it for messages, so this bounds memory too. */
    static final int USE = 32;

    private static final long WORK = 60_000_000;
    private static final long MEMORY = 32_000_000;

    private long work;
    private int produced;

    /** Accounts for tokens that go to the parser, and for their characters, as a macro can repeat a very long name. */
    void produce(List<Token> tokens, Token where) {
        spend(tokens.stream().mapToLong(token -> token.text().length()).sum(), where);
        produced += tokens.size();
        checkTokens(produced, where);
    }

    /** Accounts for tokens or characters that are read or written on behalf of a token. */
    void spend(long amount, Token where) {
        Builder.stopIfInterrupted();
        work += amount;
        if (isSpent()) {
            throw exceeded(where, "expanding macros passes the limit of 60,000,000 tokens read and written");
        }
    }

    /** Returns whether nothing more can be expanded. */
    boolean isSpent() {
        return work > WORK;
    }

    static void checkTokens(int count, Token where) {
        if (count > TOKENS) {
            throw exceeded(where, "the program passes the limit of 1,000,000 tokens after macro expansion");
        }
    }

    /** Checks the memory in use, counted in references to tokens. */
    static void checkMemory(long references, Token where) {
        if (references > MEMORY) {
            throw exceeded(where, "macros pass the limit on how many tokens they hold at once");
        }
    }

    private static Problem.Failure exceeded(Token where, String message) {
        return new Problem(Code.LIMIT, where.use(), message).failure();
    }
}
