package dev.pixexpr.frontend.lower;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Syntax;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Limits;
import dev.pixexpr.ir.StageGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stages of one compilation as they are added, and what they share. Clips are numbered as in {@link StageGraph}. */
public final class GraphDraft {
    private static final int PLANES = 3;

    private final FilterSpec spec;
    private final Watch watch;
    private final Diagnostics diagnostics;
    private final List<String> stageNames;
    private final Map<String, Integer> clipsByName = new HashMap<>();

    /** Of the inputs and the stages so far. */
    private final List<FrameType> types;

    private final List<StageGraph.Stage> stages = new ArrayList<>();

    private final Map<Access.PropertyValue, NeededProperty> neededProperties = new LinkedHashMap<>();
    private final List<Diagnostic> familyMismatches = new ArrayList<>();
    private final int[] passes = new int[PLANES];
    private final long[] instructions = new long[PLANES];
    private boolean knowsSizes;

    /** Starts on a description that has been checked, with the names of all stages that programs can read by name. */
    public GraphDraft(FilterSpec spec, List<String> stageNames, Watch watch, Diagnostics diagnostics) {
        this.watch = watch;
        this.spec = spec;
        this.stageNames = stageNames;
        this.diagnostics = diagnostics;
        types = new ArrayList<>(spec.inputs());

        stageNames.forEach(name -> clipsByName.put(name, types.size() + clipsByName.size()));
    }

    /** Returns the number of the clip that the next stage will be. */
    public int nextClip() {
        return types.size();
    }

    /** Returns the clip of the stage of that name, which may be yet to come; -1 if there is none. */
    public int stageNamed(String name) {
        return clipsByName.getOrDefault(name, -1);
    }

    /** Returns the names of the stages, in order. */
    public List<String> stageNames() {
        return stageNames;
    }

    /** Returns the type of an input or of a stage that has been added. */
    public FrameType type(int clip) {
        return types.get(clip);
    }

    /** Returns a phrase such as "input `x`" or "stage `soft`". */
    public String describe(int clip) {
        return isInput(clip) ? "input `" + ClipRef.inputName(clip) + "`" : "stage " + Diagnostic.quote(nameOf(clip));
    }

    /** Adds a stage whose programs have been lowered. After an error only its type is kept. */
    public void add(String name, StageDraft stage) {
        types.add(stage.output());

        if (diagnostics.hasErrors()) {
            return;
        }
        stages.add(new StageGraph.Stage(name, stage.program(), stage.inputs()));
        familyMismatches.addAll(stage.familyMismatches());
        for (NeededProperty needed : stage.propertyUses().untested(this)) {
            neededProperties.putIfAbsent(new Access.PropertyValue(needed.clip(), needed.name()), needed);
        }
    }

    /** Returns the graph. There must be no errors. */
    public StageGraph graph(List<Integer> outputs) {
        return new StageGraph(spec.inputs(), stages, outputs);
    }

    /** Returns the properties that are read, but neither tested for nor written. */
    public List<NeededProperty> neededProperties() {
        return List.copyOf(neededProperties.values());
    }

    /** Returns an error for each clip that a stage reads plane by plane beside one of the other colour family. */
    public List<Diagnostic> familyMismatches() {
        return List.copyOf(familyMismatches);
    }

    /**
     * Notes that the number of a side has gone into the programs, which therefore hold for no other size.
     *
     * @throws Diagnostics.Stop under {@link Watch.AnySize}
     */
    public void noteSize() {
        if (watch instanceof Watch.AnySize) {
            throw diagnostics.fatal(
                    Diagnostic.error(Diagnostic.Code.INPUT_SIZE, null, "the program holds for one size only"));
        }
        knowsSizes = true;
    }

    /** Returns whether {@link #noteSize} has been called. */
    public boolean knowsSizes() {
        return knowsSizes;
    }

    private boolean isInput(int clip) {
        return clip < spec.inputs().size();
    }

    private String nameOf(int clip) {
        return isInput(clip)
                ? ClipRef.inputName(clip)
                : stageNames.get(clip - spec.inputs().size());
    }

    /** Returns how a program reads one plane of a clip, in backticks. */
    String spellPlane(int clip, int plane) {
        return (spec.syntax() == Syntax.INFIX ? "`plane($%s, %d)`" : isInput(clip) ? "`%s^%d`" : "`$%s^%d`")
                .formatted(nameOf(clip), plane);
    }

    Watch watch() {
        return watch;
    }

    Diagnostics diagnostics() {
        return diagnostics;
    }

    /** Returns whether the stages and the unnamed passes of that plane are still within their limit. */
    boolean addPasses(int plane, int count) {
        passes[plane] += count;
        return Math.max(1, stageNames.size()) + passes[plane] <= Limits.STAGES;
    }

    /** Returns whether the programs of that plane, in all stages together, are still within the instruction limit. */
    boolean spend(int plane, int count) {
        Builder.stopIfInterrupted();
        instructions[plane] += count;
        return instructions[plane] <= PlaneDraft.SIZE_LIMIT;
    }
}
