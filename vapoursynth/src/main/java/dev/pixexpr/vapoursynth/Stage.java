package dev.pixexpr.vapoursynth;

import dev.pixexpr.CompileException;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.vapoursynth.host.Activation;
import dev.pixexpr.vapoursynth.host.HostFrame;
import dev.pixexpr.vapoursynth.host.HostTape;
import dev.pixexpr.vapoursynth.host.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The filter that one call of {@code Expr}, {@code SingleExpr} or {@code Fusible} made. When it is first asked for a
 * frame, it takes over the stages before it that {@link Fusion} picks, and they run as one {@link Plan}.
 *
 * <p>The host does not say who else reads a stage. That shows only when the stage is asked for frames of its own. It is
 * then <em>shared</em>, and the plans that took it over are made anew.
 *
 * <p>Once a stage has made two frames, the shim makes the rest from a tape if its plan has one, for as long as that plan holds.
 */
final class Stage implements Instance {
    /**
     * The work for a sample that takes about as long as writing it and reading it back. Half of it is the reading,
     * converting and storing that every stage has, and that fusion removes.
     */
    private static final double LIGHT = 22;

    /**
     * One of a stage's clips.
     *
     * @param stage what makes it, if that is a stage
     * @param otherFrames whether frames before or after the current one are read
     */
    record Input(Node node, @Nullable Stage stage, boolean otherFrames) {}

    /**
     * What the call asked for.
     *
     * @param function what messages call it
     * @param label what {@code Fused} calls it
     * @param original another filter's clip with the same frames, which serves when there is nothing to fuse
     * @param fuses whether it may take over others, and be taken over
     * @param thread the one that made the call
     */
    record Definition(
            String function,
            String label,
            Recipe recipe,
            List<Input> inputs,
            @Nullable Node original,
            boolean fuses,
            long thread) {}

    private final Instances.Birth birth;
    private final Definition definition;
    private final Set<Stage> consumers = new HashSet<>();

    /** The stages whose tapes compute this one too. */
    private final Set<Stage> players = new HashSet<>();

    /** The last is the current one. A frame stays with the plan that requested its inputs. */
    private final List<Plan> plans = new CopyOnWriteArrayList<>();

    private volatile int firstAsked = -1;
    private volatile boolean claimed;
    private volatile boolean shared;

    /** The caller holds {@link Instances#LOCK}. */
    Stage(Instances.Birth birth, Definition definition) {
        this.birth = birth;
        this.definition = definition;
        for (Input input : definition.inputs) {
            if (input.stage != null) {
                input.stage.consumers.add(this);
            }
        }
    }

    Definition definition() {
        return definition;
    }

    Node node() {
        return birth.node();
    }

    long serial() {
        return birth.serial();
    }

    boolean isShared() {
        return shared;
    }

    /** Says whether a plan that has taken this stage over is waiting for its first inputs, and has not run yet. */
    void setClaimed(boolean value) {
        claimed = value;
    }

    /** Returns whether computing it again for each consumer is cheaper than having the host keep its frame. */
    boolean isLight() {
        FrameType type = definition.recipe.outline().outputs().getFirst().type();
        long samples = type.byteSize() / type.format().sample().bytes();
        return definition.inputs.size() == 1
                && !definition.inputs.getFirst().otherFrames
                && definition.recipe.spec().inputs().getFirst().byteSize() <= type.byteSize()
                && definition.recipe.outline().work() <= LIGHT * samples;
    }

    boolean hasConsumer() {
        return !consumers().isEmpty();
    }

    /** Returns the stages that read this one, and that the host has not freed. */
    List<Stage> consumers() {
        synchronized (Instances.LOCK) {
            List<Stage> alive = new ArrayList<>();
            for (Stage consumer : consumers) {
                if (!consumer.birth.ticket().isFreed()) {
                    alive.add(consumer);
                }
            }
            return alive;
        }
    }

    /** Returns the stages that the next frame would compute together. The last is this one. */
    List<Stage> group() {
        synchronized (Instances.LOCK) {
            return needsPlan() ? Fusion.group(this) : plans.getLast().members();
        }
    }

    @Override
    public String function() {
        return definition.function;
    }

    @Override
    public @Nullable HostFrame activate(Activation activation) {
        if (activation.isFirst()) {
            noteDemand(activation.number());
        } else {
            Plan plan = plans.get((int) activation.state());
            if (plan.hasRun() || !plan.isStale()) {
                HostFrame frame = plan.run(activation);
                boolean isModel = plan.members().size() == 1
                        && definition.recipe.isRepeated()
                        && birth.ticket().wantsModel();
                if ((shared || isModel) && plan.record(activation.state()) instanceof HostTape tape) {
                    play(plan, tape, isModel);
                }
                return frame;
            }
        }
        int current = currentPlan();
        activation.setState(current);
        plans.get(current).request(activation);
        return null;
    }

    /** One frame alone proves nothing: scripts fetch the first to look at its properties. */
    private void noteDemand(int number) {
        if (firstAsked < 0) {
            firstAsked = number;
        }
        if (!shared && (claimed || number != firstAsked)) {
            shared = true;
            synchronized (Instances.LOCK) {
                players.forEach(player -> player.birth.ticket().setTape(null));
                players.clear();
            }
        }
    }

    private void play(Plan plan, HostTape tape, boolean isModel) {
        synchronized (Instances.LOCK) {
            if (isModel && birth.ticket().wantsModel()) {
                birth.ticket().setModel(tape);
            }
            if (shared && plan == plans.getLast() && !plan.isStale()) {
                plan.members().forEach(member -> member.players.add(this));
                birth.ticket().setTape(tape);
            }
        }
    }

    private int currentPlan() {
        if (needsPlan()) {
            synchronized (Instances.LOCK) {
                if (needsPlan()) {
                    plans.add(newPlan());
                }
            }
        }
        return plans.size() - 1;
    }

    /** Each call has been checked, so a group can only be refused for passing a limit that none of them does alone. */
    private Plan newPlan() {
        try {
            return new Plan(Fusion.group(this));
        } catch (CompileException _) {
            return new Plan(List.of(this));
        }
    }

    private boolean needsPlan() {
        return plans.isEmpty() || plans.getLast().isStale();
    }

    @Override
    public void close() {
        for (Input input : definition.inputs) {
            if (input.stage != null) {
                input.stage.consumers.remove(this);
            }
        }
        for (Plan plan : plans) {
            plan.members().forEach(member -> member.players.remove(this));
            plan.close();
        }
    }
}
