package dev.pixexpr.optimizer.pass;

import static dev.pixexpr.ir.Basic.IADD;
import static dev.pixexpr.ir.Basic.IMAX;
import static dev.pixexpr.ir.Basic.IMIN;
import static dev.pixexpr.ir.Basic.IMUL;
import static dev.pixexpr.ir.Basic.ISUB;
import static dev.pixexpr.ir.Basic.SHL;

import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Uses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A tree of integer instructions taken apart: a weighted sum, or a minimum or maximum. Integers wrap, so the terms may
 * be put together in any order.
 *
 * @param op {@code IADD}, {@code IMIN} or {@code IMAX}
 * @param weights the terms in order of first appearance; in a minimum or maximum each weight is 1
 */
record Terms(Basic op, SequencedMap<Value, Integer> weights) {
    private record Term(Value value, int weight) {}

    /** Returns the largest trees of a kernel by their roots. Nothing else uses an inner node. */
    static Map<Inst, Terms> find(Kernel kernel) {
        Uses uses = new Uses(kernel);
        List<Region> regions = new ArrayList<>(List.of(kernel.body()));
        kernel.body().walk(inst -> regions.addAll(inst.regions()));
        Map<Inst, Terms> trees = new HashMap<>();
        for (Region region : regions) {
            Set<Inst> free = new HashSet<>(region.insts());
            for (Inst inst : region.insts().reversed()) {
                if (free.contains(inst) && family(inst) instanceof Basic op) {
                    trees.put(inst, takeApart(inst, op, free, uses));
                }
            }
        }
        return trees;
    }

    private static @Nullable Basic family(Inst inst) {
        if (inst.op() == IMIN || inst.op() == IMAX) {
            return (Basic) inst.op();
        }
        boolean scales =
                (inst.op() == IMUL || inst.op() == SHL) && inst.operand(1).isConstant();
        return inst.op() == IADD || inst.op() == ISUB || scales ? IADD : null;
    }

    private static Terms takeApart(Inst root, Basic op, Set<Inst> free, Uses uses) {
        SequencedMap<Value, Integer> weights = new LinkedHashMap<>();
        Deque<Term> pending = new ArrayDeque<>(List.of(new Term(root.result(), 1)));
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            int weight = term.weight();
            if (!(term.value().definition() instanceof Inst inst
                    && family(inst) == op
                    && (inst == root || uses.of(term.value()) == 1)
                    && free.remove(inst))) {
                weights.merge(term.value(), weight, op == IADD ? Integer::sum : (one, _) -> one);
            } else if (inst.op() == IMUL || inst.op() == SHL) {
                pending.push(new Term(
                        inst.operand(0),
                        Arithmetic.apply(
                                (Basic) inst.op(), weight, inst.operand(1).bits(), 0)));
            } else {
                pending.push(new Term(inst.operand(1), inst.op() == ISUB ? -weight : weight));
                pending.push(new Term(inst.operand(0), weight));
            }
        }
        weights.values().removeIf(weight -> weight == 0);
        return new Terms(op, weights);
    }

    /** Returns whether {@link #build} multiplies less often than there are terms to scale. */
    boolean sharesFactors() {
        List<Integer> factors = weights.values().stream()
                .map(Math::abs)
                .filter(factor -> factor != 1)
                .toList();
        return Set.copyOf(factors).size() < factors.size();
    }

    /** Returns the same tree over other values. */
    Terms map(UnaryOperator<Value> counterpart) {
        SequencedMap<Value, Integer> mapped = new LinkedHashMap<>();
        weights.forEach((value, weight) -> add(mapped, counterpart.apply(value), weight));
        return new Terms(op, mapped);
    }

    /** Adds a term to those of a tree like this one. */
    void add(Map<Value, Integer> terms, Value value, int weight) {
        terms.merge(value, weight, op == IADD ? Integer::sum : (one, _) -> one);
    }

    /** Builds the tree. Terms whose weights differ at most in sign are multiplied together, once. */
    Value build(Builder b) {
        if (op != IADD) {
            return weights.keySet().stream()
                    .reduce((one, other) -> Peephole.apply(b, op, one, other))
                    .orElseThrow();
        }
        Map<Integer, List<Term>> byFactor = new LinkedHashMap<>();
        weights.forEach((value, weight) -> byFactor.computeIfAbsent(Math.abs(weight), _ -> new ArrayList<>())
                .add(new Term(value, weight)));
        Value sum = b.i32(0);
        for (List<Term> alike : byFactor.values()) {
            int weight = alike.getFirst().weight();
            Value part = b.i32(0);
            for (Term term : alike) {
                part = Peephole.apply(b, term.weight() == weight ? IADD : ISUB, part, term.value());
            }
            sum = Peephole.apply(
                    b, weight < 0 ? ISUB : IADD, sum, Peephole.apply(b, IMUL, part, b.i32(Math.abs(weight))));
        }
        return sum;
    }
}
