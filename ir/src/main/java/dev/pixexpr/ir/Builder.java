package dev.pixexpr.ir;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one {@link Kernel}. It numbers values: a constant exists once, and an instruction without effects is reused
 * where an equal one is in scope. It folds nothing.
 *
 * <p>A wrong type or a value that is out of scope is an {@link IllegalArgumentException} at once, so a kernel that
 * exists is well formed.
 */
public final class Builder {
    /**
     * The end of a loop's head.
     *
     * @param condition whether to go on
     * @param results what the loop gives if not
     * @param tail builds the rest of the round, and returns the next values of the parameters
     */
    public record LoopTest(Value condition, List<Value> results, Supplier<List<Value>> tail) {}

    private static final int INSTS_BETWEEN_POLLS = 4_096;

    private final Kernel.Kind kind;
    private final Scope root = new Scope(0, false);
    private final List<Scope> open = new ArrayList<>(List.of(root));
    private final List<Value> params = new ArrayList<>();
    private final Map<Long, Value> constants = new LinkedHashMap<>();
    private final Numbering numbered = new Numbering();
    private int valueCount;
    private int instCount;

    /** Starts a kernel of that kind. */
    public Builder(Kernel.Kind kind) {
        this.kind = kind;
    }

    /** Adds a parameter to a function. */
    public Value parameter(Type type) {
        params.add(new Value(valueCount++, type, root, null));
        return params.getLast();
    }

    /** Returns a scalar constant, given as {@link Value#bits} has it. */
    public Value constant(Type type, int bits) {
        int canonical = type == Type.F32 ? Float.floatToIntBits(Float.intBitsToFloat(bits)) : bits;
        if (type.isVector() || (type == Type.BOOL && bits >>> 1 != 0)) {
            throw new IllegalArgumentException(bits + " is no constant of type " + type);
        }
        return constants.computeIfAbsent(
                (long) type.ordinal() << 32 | Integer.toUnsignedLong(canonical),
                _ -> new Value(valueCount++, type, root, canonical));
    }

    /** Returns a float constant. */
    public Value f32(float value) {
        return constant(Type.F32, Float.floatToRawIntBits(value));
    }

    /** Returns an integer constant. */
    public Value i32(int value) {
        return constant(Type.I32, value);
    }

    /** Returns a boolean constant. */
    public Value bool(boolean value) {
        return constant(Type.BOOL, value ? 1 : 0);
    }

    /** Adds an instruction that has one result. */
    public Value apply(Op op, Value... operands) {
        return emit(op, List.of(operands)).getFirst();
    }

    /** Adds an instruction for its effect. */
    public void perform(Op op, Value... operands) {
        emit(op, List.of(operands));
    }

    /** Adds any instruction that has no regions, and returns its results. */
    public List<Value> emit(Op op, List<Value> operands) {
        List<Value> copy = List.copyOf(operands);
        List<Type> resultTypes = op.resultTypes(typesInScope(copy));
        if (op.effect() != Op.Effect.NONE || resultTypes.isEmpty()) {
            return place(op, copy, List.of(), resultTypes);
        }
        int hash = Numbering.hash(op, copy);
        int place = numbered.place(hash, op, copy);
        if (numbered.get(place) instanceof Inst equal && sees(equal.result())) {
            return equal.results();
        }
        List<Value> results = place(op, copy, List.of(), resultTypes);
        numbered.set(place, hash, open.getLast().insts.getLast());
        return results;
    }

    /** Adds an {@link Control#IF}. Each supplier builds an arm and returns its results. */
    public List<Value> ifElse(Value condition, Supplier<List<Value>> then, Supplier<List<Value>> otherwise) {
        expect("the condition of `if`", List.of(Type.BOOL), List.of(condition));
        Region first = region(then);
        List<Type> types = first.results().stream().map(Value::type).toList();
        Region second = region(() -> expect("the results of `else`", types, otherwise.get()));
        return place(Control.IF, List.of(condition), List.of(first, second), types);
    }

    /** Adds a {@link Control#LOOP}. The function takes the parameters and builds the head. */
    public List<Value> loop(List<Value> initial, Function<List<Value>, LoopTest> head) {
        List<Type> carriedTypes = typesInScope(initial);
        Scope scope = new Scope(open.size(), true);
        open.add(scope);
        List<Value> carried = define(carriedTypes, scope, null);
        LoopTest test = head.apply(carried);
        expect("the condition of `loop`", List.of(Type.BOOL), List.of(test.condition()));
        List<Type> resultTypes = typesInScope(test.results());
        List<Value> headResults = new ArrayList<>(List.of(test.condition()));
        headResults.addAll(test.results());
        Region tail = region(() ->
                expect("the next values of `loop`", carriedTypes, test.tail().get()));
        open.removeLast();
        List<Region> regions = List.of(new Region(carried, scope.insts, headResults), tail);
        return place(Control.LOOP, List.copyOf(initial), regions, resultTypes);
    }

    /** Builds code that has no effects and uses only {@code inputs} in front of every open loop that defines none. */
    public <T> T outsideLoops(Collection<Value> inputs, Supplier<T> code) {
        int depth = 1;
        for (Value input : inputs) {
            depth = Math.max(depth, input.scope.depth + 1);
        }
        while (depth < open.size() && !open.get(depth).isLoopHead) {
            depth++;
        }
        if (depth >= open.size()) {
            return code.get();
        }
        List<Scope> inner = open.subList(depth, open.size());
        List<Scope> hidden = List.copyOf(inner);
        inner.clear();
        T result = code.get();
        open.addAll(hidden);
        return result;
    }

    /** Returns whether a value may be used at the current place. */
    public boolean sees(Value value) {
        return value.scope.depth < open.size() && open.get(value.scope.depth) == value.scope;
    }

    /** Returns the finished kernel. Only functions and reductions have results. */
    public Kernel build(Value... results) {
        var _ = typesInScope(List.of(results));
        Region body = new Region(params, root.insts, List.of(results));
        return new Kernel(kind, List.copyOf(constants.values()), body, valueCount);
    }

    /**
     * Ends compiling if the thread has been interrupted. A builder asks now and then by itself.
     *
     * @throws CancellationException if so
     */
    public static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("compiling was interrupted");
        }
    }

    private Region region(Supplier<List<Value>> code) {
        Scope scope = new Scope(open.size(), false);
        open.add(scope);
        List<Value> results = code.get();
        var _ = typesInScope(results);
        open.removeLast();
        return new Region(List.of(), scope.insts, results);
    }

    private List<Value> place(Op op, List<Value> operands, List<Region> regions, List<Type> resultTypes) {
        if (++instCount % INSTS_BETWEEN_POLLS == 0) {
            stopIfInterrupted();
        }
        Scope scope = open.getLast();
        Inst inst = new Inst(op, operands, regions, self -> define(resultTypes, scope, self));
        scope.insts.add(inst);
        return inst.results();
    }

    private List<Value> define(List<Type> types, Scope scope, @Nullable Inst definition) {
        Value[] values = new Value[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = new Value(valueCount++, types.get(i), scope, definition);
        }
        return List.of(values);
    }

    private List<Value> expect(String what, List<Type> types, List<Value> values) {
        List<Type> actual = typesInScope(values);
        if (!actual.equals(types)) {
            throw new IllegalArgumentException(what + " must be " + types + ", not " + actual);
        }
        return values;
    }

    private List<Type> typesInScope(List<Value> values) {
        List<Type> types = new ArrayList<>(values.size());
        for (Value value : values) {
            if (!sees(value)) {
                throw new IllegalArgumentException("a value is used outside its region");
            }
            types.add(value.type());
        }
        return types;
    }
}
