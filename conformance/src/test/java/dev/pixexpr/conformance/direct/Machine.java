package dev.pixexpr.conformance.direct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The stack, variables, arrays and jumps of one pass. */
final class Machine {
    /** A run-time error of the program. */
    static final class RunError extends RuntimeException {
        private static final long serialVersionUID = 1;

        RunError(String message) {
            super(message);
        }
    }

    /** A value on the stack or in a variable. */
    private record Cell(float value, boolean isMarker) {}

    private static final Pattern COUNTED = Pattern.compile("(dup|swap|drop|sort|argmin|argmax|argsort)(\\d*)");
    private static final Pattern NAMED = Pattern.compile("(\\w+)(!|@|\\{}!|\\{}@|\\{}\\^)(\\d*)");
    private static final int MAX_ELEMENTS = 1 << 28;

    private final List<String> tokens;
    private final Surroundings place;
    private final List<Runnable> code;
    private final List<Cell> stack = new ArrayList<>();
    private final Map<String, Cell> variables = new HashMap<>();
    private final Map<String, float[]> arrays = new HashMap<>();
    private int next;
    private long steps;
    private long path;

    Machine(List<String> tokens, Surroundings place) {
        this.tokens = tokens;
        this.place = place;
        code = tokens.stream().map(this::meaning).toList();
    }

    /** Runs the tokens at one position, and returns a hash of the jumps that were taken. */
    long run(int x, int y) {
        place.moveTo(x, y);
        stack.clear();
        variables.clear();
        arrays.clear();
        steps = 0;
        path = 0;
        next = 0;
        while (next < code.size()) {
            code.get(next++).run();
        }
        if (!stack.isEmpty() && !stack.getLast().isMarker()) {
            place.target.set(x, y, pop());
        }
        return path;
    }

    void push(float value) {
        stack.add(new Cell(value, false));
    }

    float pop() {
        return stack.removeLast().value();
    }

    /** Returns the top values, the deepest first. */
    float[] pop(int count) {
        float[] values = new float[count];
        for (int index = count - 1; index >= 0; index--) {
            values[index] = pop();
        }
        return values;
    }

    private Runnable meaning(String token) {
        Matcher counted = COUNTED.matcher(token);
        Matcher named = NAMED.matcher(token);
        if (token.startsWith("#")) {
            return () -> {};
        } else if (token.endsWith("#")) {
            int label = tokens.indexOf("#" + token.substring(0, token.length() - 1));
            return () -> jump(label);
        } else if (token.equals("^exit^")) {
            return () -> stack.add(new Cell(Float.NaN, true));
        } else if (token.equals("?")) {
            return () -> {
                Cell otherwise = stack.removeLast();
                Cell then = stack.removeLast();
                stack.add(pop() > 0 ? then : otherwise);
            };
        } else if (counted.matches()) {
            String word = counted.group(1);
            int count = !counted.group(2).isEmpty() ? Integer.parseInt(counted.group(2)) : word.equals("dup") ? 0 : 1;
            return () -> rearrange(word, count);
        } else if (named.matches()) {
            return () -> useName(named.group(1), named.group(2), named.group(3));
        }
        Consumer<Machine> action = Operations.of(token).orElseGet(() -> place.meaning(token));
        return () -> action.accept(this);
    }

    private void jump(int label) {
        if (pop() > 0) {
            if (label < next && ++steps > place.maxSteps()) {
                throw new RunError("too many steps");
            }
            path = 31 * path + next;
            next = label;
        }
    }

    private void rearrange(String word, int count) {
        int top = stack.size() - 1;
        switch (word) {
            case "dup" -> stack.add(stack.get(top - count));
            case "swap" -> Collections.swap(stack, top, top - count);
            case "drop" -> pop(count);
            case "sort" -> {
                float[] values = pop(count);
                Arrays.sort(values);
                IntStream.range(0, count).forEach(index -> push(values[count - 1 - index]));
            }
            case "argsort" -> {
                float[] values = pop(count);
                IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparing(
                                index -> values[index] == 0 ? 0 : values[index], Comparator.reverseOrder()))
                        .forEach(index -> push(index.floatValue()));
            }
            default -> {
                float[] values = pop(count);
                int best = 0;
                for (int index = 1; index < count; index++) {
                    boolean better =
                            word.equals("argmin") ? values[index] < values[best] : values[index] > values[best];
                    best = better ? index : best;
                }
                push((float) best);
            }
        }
    }

    private void useName(String name, String use, String count) {
        float[] array = arrays.getOrDefault(name, new float[0]);
        switch (use) {
            case "!" -> variables.put(name, stack.removeLast());
            case "@" -> stack.add(variables.get(name));
            case "{}@" -> {
                int index = (int) pop();
                push(index >= 0 && index < array.length ? array[index] : 0);
            }
            case "{}!" -> {
                int index = (int) pop();
                if (index < 0 || index >= array.length) {
                    throw new RunError("a write outside an array");
                }
                array[index] = pop();
            }
            default -> {
                int length = count.isEmpty() ? (int) pop() : Integer.parseInt(count);
                if (length < 0 || length > MAX_ELEMENTS) {
                    throw new RunError("no array has that size");
                }
                arrays.put(name, Arrays.copyOf(array, length));
            }
        }
    }
}
