package dev.pixexpr.frontend.infix.syntax;

import dev.pixexpr.frontend.infix.text.InfixOperator;
import dev.pixexpr.frontend.infix.text.Token;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Statement {
    /**
     * Statements in braces.
     *
     * @param statements in order
     * @param surelyReturns whether one of them is a {@code return}, or an {@code if} all of whose arms surely return
     */
    record Block(List<Statement> statements, boolean surelyReturns) {
        static final Block EMPTY = of(List.of());

        static Block of(List<Statement> statements) {
            return new Block(statements, statements.stream().anyMatch(Block::surelyReturns));
        }

        private static boolean surelyReturns(Statement statement) {
            return statement instanceof Return
                    || (statement instanceof If(List<Arm> arms, Block otherwise)
                            && otherwise.surelyReturns
                            && arms.stream().allMatch(arm -> arm.body.surelyReturns));
        }
    }

    /** {@code name = value}; the parser writes {@code a += b} as {@code a = a + b}. */
    record Assign(Token name, Expr value) implements Statement {}

    /** {@code name = new(size)} or {@code name = resize(size)}. */
    record Allocate(Token name, Expr.Call call) implements Statement {}

    /** {@code array[index] = value}, with the operator of {@code +=} and its like. */
    record SetElement(Expr.Index element, @Nullable InfixOperator operator, Expr value) implements Statement {}

    /** An expression on its own. */
    record Evaluate(Expr expr) implements Statement {}

    /** {@code name:}. */
    record Label(Token name) implements Statement {}

    /** {@code goto label}. */
    record Goto(Token label) implements Statement {}

    /** {@code break} or {@code continue}. */
    record Leave(Token keyword) implements Statement {}

    /** {@code return}. */
    record Return(Token keyword, @Nullable Expr value) implements Statement {}

    /** An {@code if} with all its {@code else if}s, so that a long chain is not deep. */
    record If(List<Arm> arms, Block otherwise) implements Statement {}

    /** A condition and its block. */
    record Arm(Expr test, Block body) {}

    /** A {@code for}, or a {@code while}, which has only the test. */
    record Loop(
            Token keyword,
            @Nullable Statement init,
            @Nullable Expr test,
            @Nullable Statement step,
            Block body) implements Statement {}

    /**
     * The definition of a function.
     *
     * @param name its name
     * @param globals what its prefix lets it see
     * @param parameters in order
     * @param body its statements
     * @param returns all its return statements, however deep
     * @param assigned the names that it assigns, however deep
     */
    record Function(
            Token name,
            Globals globals,
            List<Parameter> parameters,
            Block body,
            List<Return> returns,
            Set<String> assigned)
            implements Statement {}

    /** A parameter, with its type if one is written. */
    record Parameter(@Nullable Token type, Token name) {}

    /** The globals below a function that it sees: all, or the named ones. */
    record Globals(boolean all, Set<String> names) {
        static final Globals NONE = new Globals(false, Set.of());

        /** Returns whether a global is among them. */
        public boolean includes(String name) {
            return all || names.contains(name);
        }
    }
}
