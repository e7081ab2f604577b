package dev.pixexpr.conformance.fuzz;

import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.cases.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proposes shorter texts: fewer tokens of postfix, smaller expressions of infix, or fewer lines of either or of IR. Most do
 * not compile, which is quick to find out.
 */
final class TextEdits {
    /** The edits of a text grow with the square of its length. */
    private static final int MAX_PIECES = 120;

    /** What may stand for a run of postfix. A long run often does no more than make an infinity or a NaN. */
    private static final List<List<String>> STAND_INS = List.of(
            List.of("x"), List.of("1"), List.of("1", "0", "/"), List.of("-1", "0", "/"), List.of("0", "0", "/"));

    /** The start of a group in parentheses, or of a call. */
    private static final Pattern OPENING = Pattern.compile("\\w*\\(");

    private TextEdits() {}

    static Stream<Scenario> of(Scenario scenario) {
        return IntStream.range(0, scenario.steps().size())
                .boxed()
                .flatMap(index -> of(scenario.steps().get(index)).map(step -> scenario.withStep(index, step)));
    }

    private static Stream<Step> of(Step step) {
        Syntax syntax = step.spec().syntax();
        List<String> programs = step.programs();
        Stream<List<String>> alone =
                programs.size() == 1 ? Stream.empty() : programs.stream().map(List::of);
        Stream<List<String>> edited = IntStream.range(0, programs.size())
                .boxed()
                .flatMap(index -> shorter(programs.get(index), syntax)
                        .map(text -> spliced(programs, index, index + 1, List.of(text))));
        return Stream.concat(alone, edited).map(texts -> step.withPrograms(syntax, texts));
    }

    private static Stream<String> shorter(String text, Syntax syntax) {
        if (syntax != Syntax.POSTFIX) {
            return Stream.concat(shorter(text, "\n"), syntax == Syntax.INFIX ? smallerGroups(text) : Stream.empty());
        }
        List<String> lines = text.lines().toList();
        Stream<String> withinLines = IntStream.range(0, lines.size())
                .boxed()
                .flatMap(index -> shorter(lines.get(index), " ")
                        .map(line -> String.join("\n", spliced(lines, index, index + 1, List.of(line)))));
        return Stream.concat(shorter(text, "\n"), withinLines);
    }

    private static Stream<String> shorter(String text, String separator) {
        List<String> pieces = List.of(text.split(separator, -1));
        int count = pieces.size();
        if (count > MAX_PIECES || text.isEmpty()) {
            return Stream.empty();
        }
        Stream<List<String>> edits = runs(count, (from, to) -> spliced(pieces, from, to, List.of()));
        // Both ends of a run: a store and its load, a jump and its label, a pair of braces.
        Stream<List<String>> ends = runs(
                count, (from, to) -> spliced(pieces, from, to, pieces.subList(from + 1, Math.max(from + 1, to - 1))));
        Stream<List<String>> postfix = separator.equals(" ")
                ? Stream.of(
                                runs(count, pieces::subList),
                                STAND_INS.stream()
                                        .flatMap(other -> runs(count, (from, to) -> spliced(pieces, from, to, other))),
                                inlined(pieces))
                        .flatMap(Function.identity())
                : Stream.empty();
        return Stream.concat(Stream.concat(edits, ends), postfix)
                .filter(edit -> edit.size() < count)
                .distinct()
                .map(edit -> String.join(separator, edit));
    }

    /** Replaces each group or call by a number, or by one of its operands. */
    private static Stream<String> smallerGroups(String text) {
        return OPENING.matcher(text).results().flatMap(opening -> {
            List<String> others = new ArrayList<>(List.of("0", "1"));
            int depth = 1;
            int start = opening.end();
            int end = start;
            for (; depth > 0 && end < text.length(); end++) {
                char letter = text.charAt(end);
                depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
                if (depth == 0 || (depth == 1 && (letter == ' ' || letter == ','))) {
                    others.add(text.substring(start, end));
                    start = end + 1;
                }
            }
            String after = text.substring(end);
            return others.stream()
                    .filter(other -> !other.isEmpty())
                    .map(other -> text.substring(0, opening.start()) + other + after)
                    .filter(edit -> edit.length() < text.length());
        });
    }

    /** Drops each {@code value name!}, and puts the value wherever the name is read. */
    private static Stream<List<String>> inlined(List<String> tokens) {
        return IntStream.range(1, tokens.size())
                .filter(index -> tokens.get(index).endsWith("!"))
                .mapToObj(index -> {
                    String read = tokens.get(index).replace('!', '@');
                    return spliced(tokens, index - 1, index + 1, List.of()).stream()
                            .map(token -> token.equals(read) ? tokens.get(index - 1) : token)
                            .toList();
                });
    }

    /** Edits every run of pieces, the longest first. */
    private static Stream<List<String>> runs(int count, BiFunction<Integer, Integer, List<String>> edit) {
        return IntStream.iterate(count, length -> length > 0, length -> length - 1)
                .boxed()
                .flatMap(length ->
                        IntStream.rangeClosed(0, count - length).mapToObj(from -> edit.apply(from, from + length)));
    }

    private static List<String> spliced(List<String> pieces, int from, int to, List<String> replacement) {
        List<String> result = new ArrayList<>(pieces.subList(0, from));
        result.addAll(replacement);
        result.addAll(pieces.subList(to, pieces.size()));
        return result;
    }
}
