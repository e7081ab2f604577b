package dev.pixexpr.conformance.generate;

import static dev.pixexpr.conformance.generate.Operator.apply;

import dev.pixexpr.Mode;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.generate.Option.Trait;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes whole programs. The choices that were drawn for infix give the same program in postfix. */
final class TextGenerator {
    private static final int MAX_PASSES = 3;
    private static final int MAX_PAINTED = 24;

    private final Choices choices;
    private final Profile profile;
    private final Setting setting;
    private final boolean infix;
    private final List<Term> results = new ArrayList<>();

    TextGenerator(Choices choices, Profile profile, Setting setting, Syntax syntax) {
        this.choices = choices;
        this.profile = profile;
        this.setting = setting;
        infix = syntax == Syntax.INFIX;
    }

    List<String> programs() {
        List<String> programs = new ArrayList<>(List.of(choices.part("program", this::program)));
        int planes =
                setting.mode() == Mode.FRAME ? 1 : setting.output().format().planeCount();
        while (programs.size() < planes && choices.chance(50)) {
            programs.add(
                    choices.chance(40) || setting.fit(0) != Setting.Fit.BARE
                            ? choices.part("program", this::program)
                            : "");
        }
        return programs;
    }

    /** Returns a guess at the first plane of the result. */
    Term content() {
        return results.getFirst();
    }

    private String program() {
        StringJoiner text = new StringJoiner(infix ? "\n---\n" : " ## ");
        List<Term> buffers = new ArrayList<>();
        boolean more = true;
        while (more) {
            more = choices.part("pass", () -> {
                int percent = profile.weight(Trait.PASSES) * (buffers.isEmpty() ? 1 : 4);
                boolean last =
                        !choices.chance(percent) || setting.mode() == Mode.FRAME || buffers.size() + 1 == MAX_PASSES;
                Draft draft = new Draft(choices, profile, setting, List.copyOf(buffers), infix);
                buffers.add(pass(draft, last));
                text.add(infix ? draft.infix() : draft.postfix());
                return !last;
            });
        }
        results.add(buffers.getLast());
        return text.toString();
    }

    /** Writes a pass, and returns its value. */
    private Term pass(Draft draft, boolean last) {
        Expressions expressions = new Expressions(draft);
        Changes effects = new Changes(draft, expressions);
        Statements statements = new Statements(draft, expressions, effects);
        boolean imperative = draft.has(Trait.STATEMENTS);
        if (imperative) {
            choices.repeat("declaration", 1, 2, effects::declare);
            if (draft.has(Trait.ARRAY_FIRST)) {
                effects.newArray();
                choices.repeat("effect", 1, 3, effects::setElement);
            }
            statements.sequence(1, setting.isInPipeline() ? 1 : 3, 2);
        }
        choices.repeat(
                "failure",
                0,
                choices.chance(setting.isInPipeline() || imperative ? 3 : 0) ? 1 : 0,
                effects::failAtOnePixel);
        if (draft.isFrameMode()) {
            paint(draft, statements, () -> {
                statements.sequence(0, 1, 1);
                effects.write(result(draft, expressions, 2, true), draft.column, draft.row);
            });
            return new Lookups(draft).sample(0);
        }
        int depth = imperative
                ? choices.usually(0, 1, 5)
                : setting.isInPipeline() ? choices.usually(1, 2, 5) : choices.usually(2, 4, 5);
        Term result = result(draft, expressions, depth, last);
        if (choices.chance(2)) {
            Term skip = expressions.condition(0);
            draft.add(skip.postfix() + " ^exit^", "if (" + skip.infix() + " > 0) { exit() }");
            draft.add(result.postfix() + " ?", "");
            // What is on the stack goes through a variable, as other exits do.
            draft.add("result!", "");
            result = new Term("result@", result.infix(), result::guess);
        }
        statements.finish(result);
        return result;
    }

    /** Writes frame mode's own loop over the first samples. */
    private void paint(Draft draft, Statements statements, Runnable body) {
        FrameType output = setting.output();
        int columns = Math.min(output.width(), MAX_PAINTED / 2);
        int samples = Math.min(columns * output.height(), MAX_PAINTED);
        Term width = Term.number(columns);
        statements.count(Term.number(0), samples, Term.number(1), () -> {
            Term index = draft.counters.getLast();
            draft.column = apply("%", index, width);
            draft.row = apply("floor", apply("/", index, width));
            body.run();
        });
    }

    /** Returns an expression that, if it is fresh, uses every variable, array and earlier step, and fits the output's range. */
    private Term result(Draft draft, Expressions expressions, int depth, boolean stored) {
        // A stencil or a short sum and nothing else is the commonest real program, and its loads set its pace.
        Term result = choices.part("result", () -> {
            if (choices.chance(depth > 1 && !draft.isFrameMode() ? 9 : 0)) {
                return choices.chance(35) ? expressions.balance() : expressions.rectangle();
            }
            return draft.has(Trait.BARE_OPERATORS) ? expressions.bareOperators() : expressions.any(depth);
        });
        for (Term variable : draft.variables) {
            result = choices.chance(95) ? apply("+", result, variable) : result;
        }
        for (Draft.Array array : draft.arrays) {
            result = choices.chance(95) ? apply("+", result, expressions.element(array)) : result;
        }
        for (int clip = 0; setting.isInPipeline() && clip < setting.inputs().size(); clip++) {
            result = choices.chance(setting.hasRead(clip) ? 0 : 90)
                    ? draft.combine(result, new Lookups(draft).near(clip))
                    : result;
        }
        SampleType sample = setting.output().format().sample();
        double range = sample.isFloat() ? 60_000 : Math.scalb(1.0, sample.bits());
        boolean integers = stored && !sample.isFloat();
        if (choices.chance(integers && result.quantile(0.6) < 0 ? 90 : 0)) {
            result = apply("neg", result);
        }
        double size = Math.abs(result.quantile(0.7));
        boolean misfit = (stored && !sample.equals(SampleType.FLOAT) && size > range) || (integers && size < 4);
        return choices.chance(misfit ? 90 : 0) ? apply("*", result, draft.literals.scale(size, range / 2)) : result;
    }
}
