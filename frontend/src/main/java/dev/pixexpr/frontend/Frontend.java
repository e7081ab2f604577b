package dev.pixexpr.frontend;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.Dialect;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Syntax;
import dev.pixexpr.frontend.infix.Infix;
import dev.pixexpr.frontend.lower.GraphDraft;
import dev.pixexpr.frontend.lower.PlaneDraft;
import dev.pixexpr.frontend.lower.StageDraft;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.frontend.pipeline.PipelineText;
import dev.pixexpr.frontend.pipeline.StageText;
import dev.pixexpr.frontend.postfix.Postfix;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.image.Format;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.StageGraph;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One compilation. Whatever a user writes gives a result or a {@link CompileException}, never another exception. */
public final class Frontend {
    private final FilterSpec spec;
    private final Diagnostics diagnostics;
    private final PipelineText text;
    private final GraphDraft graph;
    private final Map<Integer, Infix> infixOfPlane = new HashMap<>();

    private Frontend(FilterSpec given, Watch watch, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        spec = given.dialect() == Dialect.AKARIN_SELECT
                ? given.withMode(Mode.FRAME).withFormat(Format.of("GRAY8")).withSize(1, 1)
                : given;
        text = PipelineText.of(spec, diagnostics);
        List<String> names =
                text.isPipeline() ? text.stages().stream().map(StageText::name).toList() : List.of();
        graph = new GraphDraft(spec, names, watch, diagnostics);
    }

    static Translation translate(FilterSpec spec, Watch watch) {
        return run(spec, diagnostics -> {
            if (spec.syntax() != Syntax.IR) {
                return new Frontend(spec, watch, diagnostics).translation();
            }
            if (watch instanceof Watch.Fates) {
                throw diagnostics.fatal(Diagnostic.error(
                        Code.IR, null, "IR text stores bits, so what was NaN or clipped cannot be counted"));
            }
            StageGraph graph = IrText.read(spec, diagnostics);
            return new Translation(graph, diagnostics.all(), List.of(), List.of(), true);
        });
    }

    /**
     * Returns the text with its macros expanded, which only infix has. Where the planes of a plain program differ, each
     * stands under a comment that names it.
     *
     * @throws CompileException if the description or a directive is wrong
     */
    public static String preprocess(FilterSpec spec) {
        return run(
                spec,
                diagnostics -> spec.syntax() == Syntax.IR
                        ? endLine(spec.sources().getFirst().text())
                        : new Frontend(spec, Watch.NOTHING, diagnostics).expanded());
    }

    private static <T> T run(FilterSpec spec, Function<Diagnostics, T> work) {
        Diagnostics diagnostics = new Diagnostics();
        try {
            SpecRules.check(spec, diagnostics);
            diagnostics.stopIfWrong();
            T value = work.apply(diagnostics);
            diagnostics.stopIfWrong();
            return value;
        } catch (Diagnostics.Stop _) {
            throw new CompileException(diagnostics.all());
        }
    }

    private void forEachStage(BiConsumer<StageText, StageDraft> work) {
        StagePlanner planner = new StagePlanner(spec, graph, diagnostics);
        StageText firstOutput = text.stages().get(text.outputs().getFirst());
        for (StageText written : text.stages()) {
            Builder.stopIfInterrupted();
            StageDraft stage = planner.plan(written, written.name().equals(firstOutput.name()));
            work.accept(written, stage);
            graph.add(written.name(), stage);
        }
    }

    private Translation translation() {
        forEachStage(this::lower);
        diagnostics.stopIfWrong();
        StageGraph stages = graph.graph(text.outputs().stream()
                .map(index -> spec.inputs().size() + index)
                .toList());
        warnOfUnused(stages);
        return new Translation(
                stages, diagnostics.all(), graph.neededProperties(), graph.familyMismatches(), graph.knowsSizes());
    }

    private void lower(StageText written, StageDraft stage) {
        boolean perFrame = stage.spec().mode() == Mode.FRAME;
        for (int plane = 0; plane < stage.output().format().planeCount(); plane++) {
            Span program = written.program(plane);
            if (spec.dialect() == Dialect.AKARIN_SELECT) {
                stage.plane(plane).clear();
            } else if (perFrame || program.isEmpty()) {
                stage.plane(plane).copy(program.source().span(program.start(), program.start()));
            } else {
                lower(program, stage.plane(plane));
            }
        }
        if (perFrame && !written.program(0).isEmpty()) {
            lower(written.program(0), stage.plane(0));
        }
    }

    private void lower(Span program, PlaneDraft target) {
        if (spec.syntax() == Syntax.INFIX) {
            infix(target).lower(program, target);
        } else {
            Postfix.lower(program, text.isPipeline(), target);
        }
    }

    private Infix infix(PlaneDraft target) {
        return infixOfPlane.computeIfAbsent(target.plane(), _ -> new Infix(text.prelude()));
    }

    private void warnOfUnused(StageGraph stages) {
        diagnostics.enterPlane(null);
        BitSet needed = stages.neededClips();
        for (int clip = spec.inputs().size(); clip < stages.clipCount(); clip++) {
            if (!needed.get(clip)) {
                StageText unused = text.stages().get(clip - spec.inputs().size());
                diagnostics.report(Diagnostic.warning(
                        Code.UNUSED_STAGE,
                        unused.position(),
                        "no output depends on the " + graph.describe(clip) + ", so it never runs"));
            }
        }
    }

    private String expanded() {
        StringBuilder all = new StringBuilder();
        forEachStage((written, stage) -> {
            int count = stage.spec().mode() == Mode.FRAME
                    ? 1
                    : stage.output().format().planeCount();
            List<String> programs = IntStream.range(0, count)
                    .mapToObj(plane -> expanded(written.program(plane), stage.plane(plane)))
                    .toList();
            boolean differ = programs.stream().distinct().count() > 1;
            for (int plane = 0; plane < (differ ? count : 1); plane++) {
                if (written.header() != null) {
                    all.append(plane == 0 ? written.header().text() : "--- " + written.name() + ": plane " + plane)
                            .append('\n');
                } else if (differ) {
                    all.append("# plane ").append(plane).append('\n');
                }
                all.append(programs.get(plane));
            }
        });
        return all.toString();
    }

    private String expanded(Span program, PlaneDraft target) {
        boolean expands = spec.syntax() == Syntax.INFIX && !program.isEmpty();
        return endLine(
                expands
                        ? infix(target).preprocess(program, target)
                        : text.isPipeline() ? program.text().strip() : program.text());
    }

    private static String endLine(String text) {
        return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    }
}
