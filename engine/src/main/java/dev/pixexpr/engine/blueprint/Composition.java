package dev.pixexpr.engine.blueprint;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Spec;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.frontend.lower.NeededProperty;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Limits;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Rebinding;
import dev.pixexpr.ir.StageGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Translates each step of a {@link Pipeline}, and joins their stages into one graph. */
final class Composition {
    private final List<FrameType> types;
    private final Watch watch;

    /** For each clip of the pipeline, the clip of the graph that it is. */
    private final List<Integer> clips = new ArrayList<>();

    private final List<StageGraph.Stage> stages = new ArrayList<>();
    private final SequencedSet<Diagnostic> warnings = new LinkedHashSet<>();
    private final List<NeededProperty> neededProperties = new ArrayList<>();

    private final List<Diagnostic> familyMismatches = new ArrayList<>();
    private boolean knowsSizes;

    private Composition(List<FrameType> inputs, Watch watch) {
        this.watch = watch;
        types = new ArrayList<>(inputs);
        IntStream.range(0, inputs.size()).forEach(clips::add);
    }

    /**
     * Translates any description.
     *
     * @throws CompileException if it is wrong
     */
    static Translation translate(Spec spec, Watch watch) {
        return switch (spec) {
            case FilterSpec single -> Translation.of(single, watch);
            case Pipeline pipeline -> new Composition(pipeline.inputs(), watch).join(pipeline);
        };
    }

    private Translation join(Pipeline pipeline) {
        if (pipeline.steps().isEmpty()) {
            throw error(Diagnostic.Code.PROGRAMS, "the pipeline has no step");
        }
        requireRoom(pipeline.steps().size());
        pipeline.steps().forEach(this::add);
        List<Integer> outputs = pipeline.outputs().isEmpty()
                ? List.of(clips.getLast())
                : pipeline.outputs().stream().map(clips::get).toList();
        return new Translation(
                new StageGraph(pipeline.inputs(), stages, outputs),
                List.copyOf(warnings),
                neededProperties,
                familyMismatches,
                knowsSizes);
    }

    private void add(Pipeline.Step step) {
        // For each clip of the step's own graph, the clip of the joined one.
        List<Integer> joined =
                new ArrayList<>(step.inputs().stream().map(clips::get).toList());
        Translation own = translate(step, joined.stream().map(types::get).toList());
        int result = own.graph().outputs().getFirst();
        requireRoom(stages.size() + own.graph().stages().size());
        for (StageGraph.Stage stage : own.graph().stages()) {
            String name = joined.size() == result ? step.name() : step.name() + "_" + stage.name();
            List<Integer> inputs = stage.inputs().stream().map(joined::get).toList();
            stages.add(new StageGraph.Stage(name, withOwnParameters(stage.program(), step), inputs));
            joined.add(types.size());
            types.add(stage.program().output());
        }
        clips.add(joined.get(result));
        knowsSizes |= own.knowsSizes();
        own.warnings().forEach(warning -> warnings.add(inStep(warning, step)));
        own.familyMismatches().forEach(error -> familyMismatches.add(inStep(error, step)));
        for (NeededProperty needed : own.neededProperties()) {
            neededProperties.add(
                    new NeededProperty(joined.get(needed.clip()), needed.name(), inStep(needed.warning(), step)));
        }
    }

    private Translation translate(Pipeline.Step step, List<FrameType> inputs) {
        try {
            return Translation.of(step.spec().withInputs(inputs), watch);
        } catch (CompileException e) {
            throw new CompileException(
                    e.diagnostics().stream().map(each -> inStep(each, step)).toList());
        }
    }

    private static Diagnostic inStep(Diagnostic diagnostic, Pipeline.Step step) {
        return diagnostic.withNote("in the step `" + step.name() + "`", null);
    }

    private static Program withOwnParameters(Program program, Pipeline.Step step) {
        if (step.spec().parameters().isEmpty()) {
            return program;
        }
        UnaryOperator<Access.Scalar> qualify = scalar -> scalar instanceof Access.Parameter(String name)
                ? new Access.Parameter(ParameterValues.qualified(step, name))
                : scalar;
        return program.withKernels(program.kernels().stream()
                .map(kernel -> Rebinding.ofScalars(kernel, qualify))
                .toList());
    }

    static void requireRoom(int stageCount) {
        if (stageCount > Limits.STAGES) {
            throw error(
                    Diagnostic.Code.LIMIT,
                    String.format(Locale.ROOT, "the pipeline passes the limit of %,d stages", Limits.STAGES));
        }
    }

    private static CompileException error(Diagnostic.Code kind, String message) {
        return new CompileException(List.of(Diagnostic.error(kind, null, message)));
    }
}
