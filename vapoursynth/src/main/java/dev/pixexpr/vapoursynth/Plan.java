package dev.pixexpr.vapoursynth;

import dev.pixexpr.Clip;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Outline;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Request;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.Property;
import dev.pixexpr.tools.Taped;
import dev.pixexpr.vapoursynth.host.Activation;
import dev.pixexpr.vapoursynth.host.HostFrame;
import dev.pixexpr.vapoursynth.host.HostTape;
import dev.pixexpr.vapoursynth.host.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A group of stages as one filter, which works on the host's own frames. */
final class Plan {
    private final List<Stage> members;
    private final Stage root;
    private final @Nullable Node original;

    /** The clips that the group reads. */
    private final List<Node> sources = new ArrayList<>();

    private final Recipe recipe;
    private final Outline outline;
    private final AtomicInteger tries = new AtomicInteger();
    private volatile boolean hasRun;

    /** The shim may be playing it until the filter is freed. */
    private volatile @Nullable HostTape tape;

    /** Takes what {@link Fusion#group} gives. The caller holds {@link Instances#LOCK}. */
    Plan(List<Stage> members) {
        this.members = members;
        root = members.getLast();
        if (members.size() == 1) {
            original = root.definition().original();
            root.definition().inputs().forEach(input -> sources.add(input.node()));
            recipe = root.definition().recipe();
        } else {
            original = null;
            recipe = link();
            claim(true);
        }
        outline = recipe.outline();
        recipe.retain();
    }

    private Recipe link() {
        List<Node> made = new ArrayList<>();
        List<Recipe> parts = new ArrayList<>();
        for (Stage member : members) {
            for (Stage.Input input : member.definition().inputs()) {
                if (!made.contains(input.node()) && !sources.contains(input.node())) {
                    sources.add(input.node());
                }
            }
            made.add(member.node());
            parts.add(member.definition().recipe());
        }
        List<Node> clips = new ArrayList<>(sources);
        clips.addAll(made);
        List<List<Integer>> wiring = new ArrayList<>();
        for (Stage member : members) {
            List<Integer> inputs = new ArrayList<>();
            member.definition().inputs().forEach(input -> inputs.add(clips.indexOf(input.node())));
            wiring.add(inputs);
        }
        return Recipe.recall(List.of(parts, wiring), () -> fuse(parts, wiring));
    }

    private Recipe fuse(List<Recipe> parts, List<List<Integer>> wiring) {
        List<Pipeline.Step> steps = new ArrayList<>();
        for (Recipe part : parts) {
            steps.add(
                    new Pipeline.Step("call" + (steps.size() + 1), (FilterSpec) part.spec(), wiring.get(steps.size())));
        }
        Pipeline pipeline = new Pipeline(sources.stream().map(Node::type).toList(), steps, List.of());
        return new Recipe(pipeline, parts.getLast().target(), parts.stream().allMatch(Recipe::warns));
    }

    private void claim(boolean claimed) {
        for (Stage member : members.subList(0, members.size() - 1)) {
            member.setClaimed(claimed);
        }
    }

    List<Stage> members() {
        return members;
    }

    boolean hasRun() {
        return hasRun;
    }

    /** Returns whether the host computes one of the stages that were taken over anyway. */
    boolean isStale() {
        for (int index = members.size() - 2; index >= 0; index--) {
            if (members.get(index).isShared()) {
                return true;
            }
        }
        return false;
    }

    void request(Activation activation) {
        if (original != null) {
            activation.request(original, 0);
            return;
        }
        for (int input = 0; input < sources.size(); input++) {
            for (int offset : outline.inputs().get(input).frameOffsets()) {
                activation.request(sources.get(input), offset);
            }
        }
    }

    /** Computes the frame, once those that were requested are ready. */
    HostFrame run(Activation activation) {
        if (original != null) {
            return activation.fetch(original, 0);
        }
        if (!hasRun) {
            hasRun = true;
            claim(false);
        }
        Filter code = recipe.filter();
        List<HostClip> clips = new ArrayList<>(sources.size());
        for (int input = 0; input < sources.size(); input++) {
            clips.add(new HostClip(activation, input));
        }
        Outline.Output output = outline.outputs().getFirst();
        HostClip origin = clips.get(output.origin());
        Activation.@Nullable SharedPlane[] shared =
                new Activation.SharedPlane[output.type().format().planeCount()];
        Plane[] planes = new Plane[shared.length];
        for (int index = 0; index < shared.length; index++) {
            if (output.copies().get(index) instanceof Outline.InputPlane copy) {
                HostClip from = clips.get(copy.input());
                shared[index] = new Activation.SharedPlane(from.current, copy.plane());
                planes[index] = from.view.plane(copy.plane());
            }
        }
        HostFrame result = activation.allocate(root.node(), Arrays.asList(shared), origin.current);
        for (int index = 0; index < shared.length; index++) {
            if (shared[index] == null) {
                planes[index] = result.write(index, output.type().plane(index));
            }
        }
        Frame view = Frame.wrap(output.type(), List.of(planes));
        code.apply(Request.ofClips(clips).withFrameNumber(activation.number()).withOutput(view));
        for (String name : output.changedProperties()) {
            // By identity: only the start of a list was passed in, and an equal value that was set replaces all of it.
            Property value = view.properties().get(name);
            if (value != origin.view.properties().get(name)) {
                result.propertiesToChange().setProperty(name, value);
            }
        }
        return result;
    }

    /**
     * Returns a tape for the frames to come, or null. Code may become able to give one, so it is asked again, ever more seldom.
     *
     * @param state that of an activation for which {@link #request} has been called
     */
    @Nullable
    HostTape record(long state) {
        if (Integer.bitCount(tries.incrementAndGet()) > 1) {
            return null;
        }
        HostTape made = original != null
                ? HostTape.passing(original, state)
                : recipe.filter() instanceof Taped taped
                        ? taped.tape()
                                .map(calls -> HostTape.computing(calls, outline, sources, root.node(), state))
                                .orElse(null)
                        : null;
        synchronized (this) {
            if (tape == null) {
                tape = made;
            }
            return tape;
        }
    }

    void close() {
        recipe.release();
    }

    /** The frames of one source that an activation has. They carry only the properties that matter to the programs. */
    private final class HostClip implements Clip {
        private final Activation activation;
        private final Node node;
        private final FrameType type;
        final HostFrame current;
        final Frame view;

        HostClip(Activation activation, int input) {
            this.activation = activation;
            node = sources.get(input);
            type = recipe.spec().inputs().get(input);
            current = activation.fetch(node, 0);
            view = current.view(type);
            current.copyProperties(outline.inputs().get(input).properties(), view);
            Outline.Output output = outline.outputs().getFirst();
            if (input == output.origin()) {
                current.copyProperties(output.changedProperties(), view);
            }
        }

        @Override
        public long length() {
            return node.length();
        }

        @Override
        public Frame frame(long number) {
            if (number == node.held(activation.number())) {
                return view;
            }
            return activation.fetch(node, (int) number - activation.number()).view(type);
        }
    }
}
