package dev.pixexpr.engine.blueprint;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Outline;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.frontend.lower.NeededProperty;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Limits;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.StageGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds what a linked description needs of its inputs, and what becomes of their properties. */
final class Survey {
    private final Translation translation;
    private final StageGraph graph;
    private final List<Blueprint.Part> parts;

    /** For each clip: the input whose properties it starts with, and those that are changed on the way. */
    private final List<Integer> origins = new ArrayList<>();

    private final List<Set<String>> changed = new ArrayList<>();

    /** For each input. */
    private final List<Set<String>> read = new ArrayList<>();

    /** For each clip that a part takes. */
    private final Map<Integer, SortedSet<Integer>> offsets = new HashMap<>();

    private double work;

    Survey(Translation translation, List<Blueprint.Part> parts) {
        this.translation = translation;
        this.parts = parts;
        graph = translation.graph();
        for (int input = 0; graph.isInput(input); input++) {
            origins.add(input);
            changed.add(Set.of());
            read.add(new HashSet<>());
        }
        graph.stages().forEach(this::followProperties);
        for (Blueprint.Part part : parts.reversed()) {
            followFrames(
                    part,
                    part == parts.getLast()
                            ? own()
                            : offsets(part.segment().outputs().getFirst()));
        }
    }

    Outline outline() {
        List<Outline.Input> inputs = IntStream.range(0, graph.inputs().size())
                .mapToObj(input ->
                        new Outline.Input(List.copyOf(offsets(input)), Collections.unmodifiableSet(read.get(input))))
                .toList();
        List<Outline.Output> outputs = IntStream.range(0, graph.outputs().size())
                .mapToObj(this::output)
                .toList();
        return new Outline(inputs, outputs, translation.warnings(), work);
    }

    /** A property that a stage may set is not asked of an input. */
    List<NeededProperty> neededProperties() {
        return translation.neededProperties().stream()
                .filter(needed -> !changed.get(needed.clip()).contains(needed.name()))
                .map(needed -> new NeededProperty(origins.get(needed.clip()), needed.name(), needed.warning()))
                .toList();
    }

    private Outline.Output output(int index) {
        int clip = graph.outputs().get(index);
        Map<Integer, Outline.InputPlane> copies = new HashMap<>();
        for (int plane = 0; plane < graph.type(clip).format().planeCount(); plane++) {
            PlaneRef target = new PlaneRef.Output(index, plane, graph.type(clip).plane(plane));
            if (parts.getLast().copies().sources().get(target) instanceof PlaneRef.Input source
                    && graph.isInput(source.clip())
                    && source.frameOffset() == 0) {
                copies.put(plane, new Outline.InputPlane(source.clip(), source.plane()));
            }
        }
        return new Outline.Output(
                graph.stage(clip).name(), graph.type(clip), origins.get(clip), changed.get(clip), Map.copyOf(copies));
    }

    private void followProperties(StageGraph.Stage stage) {
        int first = stage.inputs().getFirst();
        Set<String> sets = new HashSet<>();
        for (Access op : stage.program().ops(Access.class)) {
            switch (op) {
                case Access.PropertyValue(int input, String name) ->
                    read(stage.inputs().get(input), name);
                case Access.HasProperty(int input, String name) ->
                    read(stage.inputs().get(input), name);
                case Access.SetProperty(String name, Access.SetProperty.Kind kind) -> {
                    sets.add(name);
                    if (kind == Access.SetProperty.Kind.KEEP_OR_FLOAT
                            || kind == Access.SetProperty.Kind.KEEP_OR_INTEGER) {
                        read(first, name);
                    }
                }
                default -> {}
            }
        }
        origins.add(origins.get(first));
        if (!sets.isEmpty()) {
            sets.addAll(changed.get(first));
        }
        // Not Set.copyOf, which takes quadratic time for many short names.
        changed.add(sets.isEmpty() ? changed.get(first) : Collections.unmodifiableSet(sets));
    }

    private void read(int clip, String name) {
        read.get(origins.get(clip)).add(name);
    }

    /** A stage is held at the ends of the clip, so it may be wanted at any frame between those that are named. */
    private void followFrames(Blueprint.Part part, SortedSet<Integer> wanted) {
        work += wanted.size() * WorkEstimate.of(part.copies().rest());
        for (int input = 0; input < part.frameOffsets().size(); input++) {
            SortedSet<Integer> found = offsets(part.segment().inputs().get(input));
            for (int offset : part.frameOffsets().get(input)) {
                for (int frame = wanted.getFirst(); frame <= wanted.getLast(); frame++) {
                    found.add(frame + offset);
                }
            }
            int reach = Math.max(-found.getFirst(), found.getLast());
            if (reach > Limits.FRAME_OFFSET) {
                String message = "through its stages, the pipeline reaches " + reach
                        + " frames back or ahead; the limit is " + Limits.FRAME_OFFSET;
                throw new CompileException(List.of(Diagnostic.error(Diagnostic.Code.FRAME_OFFSET, null, message)));
            }
        }
    }

    private SortedSet<Integer> offsets(int clip) {
        return offsets.computeIfAbsent(clip, _ -> own());
    }

    private static SortedSet<Integer> own() {
        return new TreeSet<>(List.of(0));
    }
}
