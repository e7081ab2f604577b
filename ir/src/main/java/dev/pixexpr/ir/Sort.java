package dev.pixexpr.ir;

import java.util.Collections;
import java.util.List;

/** Ops from any number of floats to as many floats, smallest first. NaN is the largest value. */
public enum Sort implements Op {
    /** The operands in order, with -0 before 0. */
    VALUES,
    /** The positions of the operands in order; equal ones, -0 and 0 too, keep theirs. */
    POSITIONS;

    @Override
    public List<Type> resultTypes(List<Type> operands) {
        List<Type> floats = Collections.nCopies(operands.size(), Type.F32);
        return new Signature(floats, floats).check(this, operands);
    }
}
