package dev.pixexpr.frontend.infix.syntax;

import dev.pixexpr.frontend.infix.text.Extent;
import dev.pixexpr.frontend.infix.text.InfixOperator;
import dev.pixexpr.frontend.infix.text.Token;
import dev.pixexpr.image.Boundary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. A tree can be as deep as it is long, so nothing may recurse over one, not even equals. */
public sealed interface Expr {
    /** Returns its tokens. */
    Extent extent();

    /** A number, a name or a {@code $name}. */
    record Leaf(Token token) implements Expr {
        @Override
        public Extent extent() {
            return token.extent();
        }
    }

    /** An expression in parentheses. */
    record Group(Extent extent, Expr inner) implements Expr {}

    /** An operator with its one or two operands. */
    record Operation(Extent extent, InfixOperator operator, List<Expr> operands) implements Expr {}

    /** {@code test ? ifTrue : ifFalse}. */
    record Conditional(Extent extent, Expr test, Expr ifTrue, Expr ifFalse) implements Expr {}

    /** A call. */
    record Call(Extent extent, List<Expr> arguments) implements Expr {
        /** Returns the name of the function. */
        public Token name() {
            return extent.first();
        }
    }

    /** An element of an array, or a sample of a clip with the boundary that a suffix asks for. */
    record Index(
            Extent extent,
            Expr base,
            List<Expr> indices,
            @Nullable Boundary boundary) implements Expr {}

    /** {@code clip.name}. */
    record Property(Extent extent, Expr clip, Token name) implements Expr {}

    /** {@code frame.width[plane]} or {@code frame.height[plane]}. */
    record PlaneSize(Extent extent, boolean isWidth, List<Expr> indices) implements Expr {}
}
