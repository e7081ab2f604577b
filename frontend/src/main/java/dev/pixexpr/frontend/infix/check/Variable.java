package dev.pixexpr.frontend.infix.check;

import dev.pixexpr.frontend.infix.text.Token;

/** A variable, an array or a parameter. Compared by identity. */
public final class Variable {
    private final Token name;
    private final ExprType type;
    private final boolean global;
    private boolean assigned;

    Variable(Token name, ExprType type, boolean global) {
        this.name = name;
        this.type = type;
        this.global = global;
    }

    /** Returns where it is declared. */
    public Token name() {
        return name;
    }

    /** Returns what it holds. */
    public ExprType type() {
        return type;
    }

    /** Returns whether it is declared at top level, outside every block. */
    public boolean isGlobal() {
        return global;
    }

    /** Returns whether a statement assigns it, as none does with most parameters. */
    public boolean isAssigned() {
        return assigned;
    }

    void markAssigned() {
        assigned = true;
    }
}
