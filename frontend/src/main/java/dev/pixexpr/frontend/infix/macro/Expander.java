package dev.pixexpr.frontend.infix.macro;

import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.frontend.infix.text.Expansion;
import dev.pixexpr.frontend.infix.text.Extent;
import dev.pixexpr.frontend.infix.text.Kind;
import dev.pixexpr.frontend.infix.text.Lexer;
import dev.pixexpr.frontend.infix.text.Problem;
import dev.pixexpr.frontend.infix.text.Tasks;
import dev.pixexpr.frontend.infix.text.Token;
import dev.pixexpr.frontend.infix.text.TokenText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Expands macros and intrinsics. Everything is expanded onto the end of one list, so a result is not copied from each
 * macro to the one around it: a step that needs a result remembers where the list ended, and takes what came after.
 */
final class Expander {
    private static final int NESTING = 1_000;
    private static final Set<String> INTRINSICS = Set.of("is_consteval", "consteval", "static_assert");

    private final Map<String, Macro> macros;
    private final Budget budget;
    private final Tasks tasks = new Tasks();
    private final List<Token> out = new ArrayList<>();

    /** The bodies of the program's macros that are being expanded. */
    private int depth;

    /** The memory that all bodies being expanded take. */
    private long held;

    Expander(Map<String, Macro> macros, Budget budget) {
        this.macros = macros;
        this.budget = budget;
    }

    /**
     * Returns the tokens expanded, and not folded.
     *
     * @throws Problem.Failure at the first error
     */
    List<Token> expand(List<Token> tokens) {
        out.clear();
        depth = 0;
        held = 0;
        tasks.run(() -> scan(tokens, 0));
        return new ArrayList<>(out);
    }

    /** Copies tokens up to the next macro, and schedules that and the rest. */
    private void scan(List<Token> tokens, int start) {
        for (int i = start; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            budget.spend(1, token);
            if (!token.isWord()) {
                emit(token);
                continue;
            }
            Macro macro = macros.get(token.text());
            boolean isIntrinsic = INTRINSICS.contains(token.text());
            if (kindAt(tokens, i + 1) == Kind.OPEN_PAREN && (isIntrinsic || macro instanceof Macro.Function)) {
                MacroCall call = MacroCall.read(tokens, i);
                budget.spend(call.length(), token);
                resume(tokens, i + call.length());
                if (!isIntrinsic && macro instanceof Macro.Function function) {
                    expandArguments(function, call);
                } else {
                    intrinsic(call);
                }
                return;
            }
            if (token.is("defined") && macro == null) {
                i = defined(tokens, i);
            } else if (macro instanceof Macro.Plain(List<Token> body)) {
                resume(tokens, i + 1);
                expandPlain(body, token);
                return;
            } else if (macro instanceof Macro.TooLarge(Problem problem)) {
                throw problem.at(token.use()).failure();
            } else if (macro instanceof Macro.Side(long value, Runnable whenUsed)) {
                whenUsed.run();
                emit(Token.folded(value, token.extent()));
            } else {
                emit(macro instanceof Macro.Fact(long value) ? Token.folded(value, token.extent()) : token);
            }
        }
    }

    private void resume(List<Token> tokens, int from) {
        if (from < tokens.size()) {
            tasks.next(() -> scan(tokens, from));
        }
    }

    /** Emits what {@code defined} at an index becomes, and returns the index of the last token that this takes. */
    private int defined(List<Token> tokens, int index) {
        boolean wrapped = kindAt(tokens, index + 1) == Kind.OPEN_PAREN && kindAt(tokens, index + 3) == Kind.CLOSE_PAREN;
        int name = index + (wrapped ? 2 : 1);
        if (name >= tokens.size() || !tokens.get(name).isWord()) {
            emit(tokens.get(index));
            return index;
        }
        int last = wrapped ? name + 1 : name;
        Number truth =
                ConstantArithmetic.truth(macros.containsKey(tokens.get(name).text()));
        emit(Token.folded(truth, new Extent(tokens.get(index), tokens.get(last))));
        return last;
    }

    private void intrinsic(MacroCall call) {
        boolean asserts = call.name().is("static_assert");
        List<Token> operand = asserts ? call.arguments().getFirst() : call.inside();
        expandThen(operand, mark -> {
            Number value = evaluate(mark, call.name());
            if (call.name().is("is_consteval")) {
                value = ConstantArithmetic.truth(value != null);
            } else if (asserts && (value == null || !ConstantArithmetic.isTrue(value))) {
                throw failedAssertion(call, value != null).failure();
            } else if (value == null) {
                throw Constants.notConstant(tail(mark), false, call.extent(), "the argument of `consteval`")
                        .failure();
            }
            replace(mark, asserts ? Long.valueOf(1) : value, call.extent());
        });
    }

    private static Problem failedAssertion(MacroCall call, boolean isConstant) {
        int size = call.inside().size();
        List<Token> words =
                call.inside().subList(Math.min(size, call.arguments().getFirst().size() + 1), size);
        String message = words.isEmpty() ? "the static assertion fails" : TokenText.words(words);
        Problem problem = new Problem(Code.ASSERTION, call.extent(), message);
        return isConstant ? problem : problem.help("the condition must be a constant, and is not");
    }

    private void expandPlain(List<Token> body, Token name) {
        Expansion expansion = new Expansion(name.extent());
        List<Token> tokens = new ArrayList<>(body.size());
        for (Token token : body) {
            tokens.add(token.in(expansion));
        }
        enter(name, 1, (long) Budget.COPY * tokens.size());
        tasks.next(() -> scan(tokens, 0));
    }

    private void expandArguments(Macro.Function macro, MacroCall call) {
        int wanted = macro.parameters().size();
        int given =
                wanted == 0 && call.inside().isEmpty() ? 0 : call.arguments().size();
        if (given != wanted) {
            throw Problem.argumentCount(call.extent(), "the macro " + call.name(), Integer.toString(wanted), given)
                    .note(macro.name().extent(), "it is defined here")
                    .failure();
        }
        int[] marks = new int[wanted + 1];
        List<Runnable> steps = new ArrayList<>(wanted + 1);
        for (int i = 0; i < wanted; i++) {
            int position = i;
            steps.add(() -> {
                marks[position] = out.size();
                if (!macro.verbatim().get(position)) {
                    scan(call.arguments().get(position), 0);
                }
            });
        }
        steps.add(() -> {
            marks[wanted] = out.size();
            List<Token> body = paste(substitute(macro, call, marks), call.name());
            tail(marks[0]).clear();
            expandBody(macro, call, body);
        });
        tasks.next(steps);
    }

    /** Returns the body with its arguments, of which the expanded ones lie between the marks. */
    private List<Token> substitute(Macro.Function macro, MacroCall call, int[] marks) {
        Expansion expansion = new Expansion(call.extent());
        List<Token> tokens = new ArrayList<>(macro.body().size());
        for (Token token : macro.body()) {
            Integer position = token.isWord() ? macro.parameters().get(token.text()) : null;
            if (position == null) {
                tokens.add(token.in(expansion));
            } else if (macro.verbatim().get(position)) {
                tokens.addAll(call.arguments().get(position));
            } else {
                tokens.addAll(out.subList(marks[position], marks[position + 1]));
            }
            Budget.checkTokens(tokens.size(), call.name());
        }
        budget.spend(macro.body().size() + tokens.size(), call.name());
        return tokens;
    }

    private List<Token> paste(List<Token> tokens, Token name) {
        List<Token> pasted = new ArrayList<>(tokens.size());
        Token operator = null;
        for (Token token : tokens) {
            if (token.is(Kind.PASTE)) {
                operator = token;
            } else if (operator == null || pasted.isEmpty()) {
                pasted.add(token);
                operator = null;
            } else {
                Token left = pasted.removeLast();
                budget.spend(
                        (long) Budget.COPY
                                * (left.text().length() + token.text().length()),
                        name);
                pasted.addAll(Lexer.paste(left, operator, token));
                operator = null;
            }
        }
        return pasted;
    }

    private void expandBody(Macro.Function macro, MacroCall call, List<Token> body) {
        int mark = out.size();
        // A library recurses to count, which is no nesting of the program's.
        enter(
                call.name(),
                macro.name().isLibrary() ? 0 : 1,
                (long) Budget.COPY * macro.body().size() + body.size());
        tasks.next(() -> eliminateBranch(body, call.name()), () -> {
            Number value = evaluate(mark, call.name());
            if (value != null) {
                replace(mark, value, call.extent());
            }
        });
    }

    /** Expands a body, but only one arm of {@code ( C ? A : B )} if {@code C} is constant. */
    private void eliminateBranch(List<Token> body, Token name) {
        int question = Brackets.question(body);
        int colon = question < 0 ? -1 : Brackets.endOfArm(body, question + 1);
        if (kindAt(body, colon) != Kind.COLON) {
            scan(body, 0);
            return;
        }
        emit(body.getFirst());
        expandThen(body.subList(1, question), mark -> {
            Number condition = evaluate(mark, name);
            if (condition == null) {
                scan(body, question);
                return;
            }
            tail(mark - 1).clear();
            boolean first = ConstantArithmetic.isTrue(condition);
            scan(first ? body.subList(question + 1, colon) : body.subList(colon + 1, body.size() - 1), 0);
        });
    }

    /** Accounts for a body until the tasks that are scheduled after this call have run. */
    private void enter(Token name, int levels, long memory) {
        budget.spend(Budget.USE, name);
        depth += levels;
        held += memory;
        if (depth > NESTING) {
            throw new Problem(Code.LIMIT, name, "macros pass the nesting limit of 1,000")
                    .help("a macro expands inside itself too; a body of the form `(constant ? a : b)` can end that")
                    .failure();
        }
        Budget.checkMemory(held, name);
        tasks.next(() -> {
            depth -= levels;
            held -= memory;
        });
    }

    /** Expands tokens, then passes on the index at which their expansion starts. */
    private void expandThen(List<Token> tokens, IntConsumer rest) {
        int mark = out.size();
        tasks.next(() -> scan(tokens, 0), () -> rest.accept(mark));
    }

    private @Nullable Number evaluate(int mark, Token name) {
        Constants constants = new Constants(tail(mark), false);
        Number value = constants.evaluate();
        budget.spend(constants.tokensRead(), name);
        return value;
    }

    private void replace(int mark, Number value, Extent call) {
        tail(mark).clear();
        emit(Token.folded(value, call));
    }

    private void emit(Token token) {
        out.add(token);
        Budget.checkTokens(out.size(), token);
    }

    private List<Token> tail(int mark) {
        return out.subList(mark, out.size());
    }

    private static Kind kindAt(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index).kind() : Kind.END;
    }
}
