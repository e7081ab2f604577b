package dev.pixexpr.optimizer.pass;

import static dev.pixexpr.ir.Basic.ADD;
import static dev.pixexpr.ir.Basic.AND;
import static dev.pixexpr.ir.Basic.BITS;
import static dev.pixexpr.ir.Basic.EQ;
import static dev.pixexpr.ir.Basic.FROM_BITS;
import static dev.pixexpr.ir.Basic.IADD;
import static dev.pixexpr.ir.Basic.IEQ;
import static dev.pixexpr.ir.Basic.ILT;
import static dev.pixexpr.ir.Basic.IMAX;
import static dev.pixexpr.ir.Basic.IMIN;
import static dev.pixexpr.ir.Basic.IXOR;
import static dev.pixexpr.ir.Basic.LT;
import static dev.pixexpr.ir.Basic.MAX;
import static dev.pixexpr.ir.Basic.MIN;
import static dev.pixexpr.ir.Basic.OR;
import static dev.pixexpr.ir.Basic.SELECT;

import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Inst;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Sort;
import dev.pixexpr.ir.Value;
import dev.pixexpr.optimizer.analysis.Ranges;
import dev.pixexpr.optimizer.analysis.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Replaces each {@link Sort} by Batcher's odd-even merge network. Dead-code removal then prunes it to the results that
 * are used, such as a median.
 *
 * <p>Two sorts in a row that share most of their operands, as the windows of neighbouring pixels do, sort those once.
 */
public final class SortingNetworks extends FoldingRewriter {
    private record Entry(Value key, Value position) {}

    /** How many NaNs there are of each sign. */
    private static final int NAN_ENCODINGS = (1 << 23) - 1;

    /** With more results in use, merging two sorted lists is cheaper than picking each result. */
    private static final int MAX_PICKED = 3;

    /** How many earlier sorts are tried as a partner. */
    private static final int MAX_PARTNERS = 4;

    private final Ranges ranges;

    /** For a sort that has a partner, the operands that both have, in the same order for both. */
    private final Map<Inst, Set<Value>> shared = new HashMap<>();

    private final Uses uses;

    private SortingNetworks(Kernel kernel) {
        super(kernel);
        ranges = Ranges.of(kernel);
        uses = new Uses(kernel);
        List<Inst> single = new ArrayList<>();
        kernel.body().walk(inst -> {
            if (inst.op() == Sort.VALUES && !findPartner(inst, single)) {
                single.add(inst);
            }
        });
    }

    private boolean findPartner(Inst sort, List<Inst> single) {
        for (Inst other : single.reversed().subList(0, Math.min(single.size(), MAX_PARTNERS))) {
            Set<Value> both = new LinkedHashSet<>(other.operands());
            both.retainAll(new HashSet<>(sort.operands()));
            if (2 * both.size()
                    >= Math.max(sort.operands().size(), other.operands().size())) {
                shared.put(sort, both);
                shared.put(other, both);
                return single.remove(other);
            }
        }
        return false;
    }

    /** Runs the pass. */
    public static Kernel run(Kernel kernel) {
        return kernel.ops(Sort.class).isEmpty() ? kernel : new SortingNetworks(kernel).rewrite();
    }

    @Override
    protected void visit(Inst inst) {
        if (!(inst.op() instanceof Sort sort)) {
            copy(inst);
            return;
        }
        List<Value> values = get(inst.operands());
        // Without NaN and -0, floats compare as the sort does, and later passes can see that they are integers.
        boolean plain = IntStream.range(0, values.size())
                .mapToObj(i -> ranges.operand(inst, i))
                .noneMatch(range -> range.nan() || range.negativeZero());
        set(inst, sort == Sort.VALUES ? values(inst, plain) : positions(values, plain));
    }

    private List<Value> values(Inst inst, boolean plain) {
        List<Value> common = List.copyOf(shared.getOrDefault(inst, Set.of()));
        List<Value> own = new ArrayList<>(inst.operands());
        common.forEach(own::remove);
        Basic min = plain ? MIN : IMIN;
        Basic max = plain ? MAX : IMAX;
        BiFunction<Value, Value, List<Value>> order = (x, y) -> List.of(b.apply(min, x, y), b.apply(max, x, y));
        List<Value> second = sort(keys(own, plain), order);
        List<Value> first = sort(keys(common, plain), order);
        boolean picks = !first.isEmpty()
                && inst.results().stream().filter(result -> uses.of(result) > 0).count() <= MAX_PICKED;
        List<Value> sorted = picks
                ? IntStream.range(0, inst.results().size())
                        .mapToObj(rank -> uses.of(inst.results().get(rank)) > 0
                                ? pick(first, second, rank, min, max)
                                : first.getFirst())
                        .toList()
                : merge(first, second, order);
        return plain
                ? sorted
                : sorted.stream()
                        .map(key -> b.apply(FROM_BITS, flip(b.apply(IADD, key, b.i32(NAN_ENCODINGS)))))
                        .toList();
    }

    /** A sample's own bits will do, whatever NaN they are: the shift wraps the negative ones around to the top. */
    private List<Value> keys(List<Value> operands, boolean plain) {
        return plain
                ? get(operands)
                : get(operands).stream()
                        .map(value -> value.is(FROM_BITS) ? value.operand(0) : b.apply(BITS, value))
                        .map(bits -> b.apply(IADD, flip(bits), b.i32(-NAN_ENCODINGS)))
                        .toList();
    }

    /** Of all the ways to take {@code rank + 1} values from the fronts of two sorted lists, the right one ends lowest. */
    private Value pick(List<Value> first, List<Value> second, int rank, Basic min, Basic max) {
        return IntStream.rangeClosed(Math.max(0, rank + 1 - first.size()), Math.min(second.size(), rank + 1))
                .mapToObj(taken -> taken == 0
                        ? first.get(rank)
                        : taken == rank + 1
                                ? second.get(rank)
                                : b.apply(max, first.get(rank - taken), second.get(taken - 1)))
                .reduce((x, y) -> b.apply(min, x, y))
                .orElseThrow();
    }

    private List<Value> positions(List<Value> values, boolean plain) {
        List<Entry> entries = new ArrayList<>();
        for (Value value : values) {
            Value key = plain ? value : flip(b.apply(BITS, b.apply(ADD, value, b.f32(0))));
            entries.add(new Entry(key, b.f32(entries.size())));
        }
        return sort(entries, (x, y) -> {
                    Value tie = b.apply(AND, b.apply(plain ? EQ : IEQ, x.key, y.key), fold(LT, x.position, y.position));
                    Value inOrder = b.apply(OR, b.apply(plain ? LT : ILT, x.key, y.key), tie);
                    return List.of(select(inOrder, x, y), select(inOrder, y, x));
                })
                .stream()
                .map(Entry::position)
                .toList();
    }

    private Entry select(Value condition, Entry x, Entry y) {
        return new Entry(b.apply(SELECT, condition, x.key, y.key), b.apply(SELECT, condition, x.position, y.position));
    }

    /** Maps the encoding of a float to an integer that has its order, and back. */
    private Value flip(Value bits) {
        return b.apply(SELECT, b.apply(ILT, bits, b.i32(0)), b.apply(IXOR, bits, b.i32(Integer.MAX_VALUE)), bits);
    }

    /** Sorts with a comparator that returns its two operands in order. Depth first, so that few values are in play. */
    static <T> List<T> sort(List<T> items, BiFunction<T, T, List<T>> order) {
        int half = items.size() / 2;
        return half == 0
                ? items
                : merge(sort(items.subList(0, half), order), sort(items.subList(half, items.size()), order), order);
    }

    private static <T> List<T> merge(List<T> first, List<T> second, BiFunction<T, T, List<T>> order) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        if (first.size() == 1 && second.size() == 1) {
            return order.apply(first.getFirst(), second.getFirst());
        }
        List<T> even = merge(alternate(first, 0), alternate(second, 0), order);
        List<T> odd = merge(alternate(first, 1), alternate(second, 1), order);
        List<T> merged = new ArrayList<>(List.of(even.getFirst()));
        int pairs = Math.min(odd.size(), even.size() - 1);
        for (int i = 0; i < pairs; i++) {
            merged.addAll(order.apply(odd.get(i), even.get(i + 1)));
        }
        merged.addAll(odd.subList(pairs, odd.size()));
        merged.addAll(even.subList(pairs + 1, even.size()));
        return merged;
    }

    private static <T> List<T> alternate(List<T> items, int start) {
        return IntStream.iterate(start, i -> i < items.size(), i -> i + 2)
                .mapToObj(items::get)
                .toList();
    }
}
