package dev.pixexpr.ir;

import java.util.List;

/** Control flow. These ops have two regions each, and a region always runs to its end. */
public enum Control implements Op {
    /** Runs the first region if the operand is true, else the second, and gives that region's results. */
    IF,
    /**
     * A loop with its test in the middle. The operands are the first values of the parameters of the first region, the
     * <em>head</em>. The head's first result says whether to go on; if not, its other results are those of the loop.
     * Otherwise the second region, the <em>tail</em>, runs. It sees the values of the head, and its results are the
     * next values of the parameters, assigned all at once.
     */
    LOOP;

    @Override
    public List<Type> resultTypes(List<Type> operands) {
        throw new IllegalArgumentException("`" + Printer.spell(this) + "` needs regions");
    }
}
