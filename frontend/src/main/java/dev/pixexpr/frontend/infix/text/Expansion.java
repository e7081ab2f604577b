package dev.pixexpr.frontend.infix.text;

/** One use of a macro. The tokens of the use have their own expansions, which makes a chain out to ordinary text. */
public final class Expansion {
    private final Extent use;
    private final int depth;
    private final Token outermost;

    /** Starts the expansion of a use, which begins with the macro's name. */
    public Expansion(Extent use) {
        this.use = use;
        this.depth = depthOf(use.first()) + 1;
        this.outermost = use.first().use();
    }

    static int depthOf(Token token) {
        Expansion expansion = token.expansion();
        return expansion == null ? 0 : expansion.depth;
    }

    Extent use() {
        return use;
    }

    Token outermost() {
        return outermost;
    }
}
