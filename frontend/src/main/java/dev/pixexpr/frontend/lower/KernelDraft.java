package dev.pixexpr.frontend.lower;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.Mode;
import dev.pixexpr.frontend.flow.Block;
import dev.pixexpr.frontend.flow.FlowGraph;
import dev.pixexpr.frontend.flow.Slot;
import dev.pixexpr.frontend.flow.Temp;
import dev.pixexpr.frontend.flow.TooComplexException;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Type;
import dev.pixexpr.ir.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass of a program on its way to a kernel. A syntax builds control flow and variables on its {@link #graph}, and
 * everything else through the operations here, so that both syntaxes mean the same.
 *
 * <p>Operations blame the place last given to {@link #at}, for compile errors and run-time errors alike. Each counts
 * toward the instruction limit.
 */
public final class KernelDraft {
    private final PlaneDraft target;
    private final int index;
    private final PlaneRef destination;
    private final Span text;
    private final FlowGraph graph = new FlowGraph();
    private final Numbers numbers;
    private final Pictures pictures;
    private final Properties properties;
    private final Scalars scalars;
    private final Reductions reductions;
    private final Watcher watcher;
    private final ArraySpace arraySpace;
    private final Slot fuel;
    private final String stepMessage;
    private final Slot result = graph.newSlot(Type.F32);
    private final Slot skipsStore = graph.newSlot(Type.BOOL);
    private final Block end = graph.newBlock();
    private boolean maySkipStore;
    private int arrayCount;
    private Span span;
    private Supplier<List<Diagnostic.Note>> context = List::of;

    KernelDraft(PlaneDraft target, int index, PlaneRef destination, Span text) {
        this.target = target;
        this.index = index;
        this.destination = destination;
        this.text = text;
        span = text;
        Mode mode = target.spec().mode();
        int steps = Fuel.limit(
                target.spec(), mode, target.graph().type(target.stage().base()));
        fuel = graph.newSlot(Type.I32, (b, _) -> b.i32(steps));
        stepMessage = Fuel.message(steps);
        arraySpace = new ArraySpace(mode, graph);
        numbers = new Numbers(this, target.spec().dialect());
        pictures = new Pictures(this, target);
        properties = new Properties(this, target);
        scalars = new Scalars(this, target);
        reductions = new Reductions(this, target);
        watcher = new Watcher(this, target);
    }

    /** Returns the blocks and variables. */
    public FlowGraph graph() {
        return graph;
    }

    /** Returns the arithmetic. */
    public Numbers numbers() {
        return numbers;
    }

    /** Returns the operations on samples. */
    public Pictures pictures() {
        return pictures;
    }

    /** Returns the operations on frame properties. */
    public Properties properties() {
        return properties;
    }

    /** Returns the named numbers. */
    public Scalars scalars() {
        return scalars;
    }

    /** Returns the figures of whole planes. */
    public Reductions reductions() {
        return reductions;
    }

    /** Returns a number in [0, 1) that depends only on the seed, the position, the plane and the frame. */
    public Temp random(Temp seed) {
        charge(Noise.INSTRUCTIONS);
        boolean perPixel = target.spec().mode() == Mode.PIXEL;
        return graph.compute(Type.F32, (b, v) -> Noise.build(b, v[0], target.plane(), perPixel), seed);
    }

    /** Returns an array without a size, which messages call by that name. */
    public Array newArray(String name) {
        return new Array(this, arraySpace, arrayCount++, name);
    }

    /** Says which piece of the text the next operations come from. */
    public void at(Span place) {
        at(place, List::of);
    }

    /** Also says which macros and calls led there. The notes are asked for only if there is a compile error. */
    public void at(Span place, Supplier<List<Diagnostic.Note>> notes) {
        span = place;
        context = notes;
    }

    /**
     * Counts work that is no operation, such as an assignment or an inlined call, toward the instruction limit.
     *
     * @throws Diagnostics.Stop past the limit
     */
    public void charge(int instructions) {
        if (!target.spend(instructions)) {
            String message = "the program passes the limit of 1,000,000 instructions";
            throw target.diagnostics()
                    .fatal(Diagnostic.error(Code.LIMIT, span.position(), message)
                            .withNotes(context.get()));
        }
    }

    /** Tells that a variable of the user's is assigned, in case the compilation is watched. */
    public void noteAssignment(String name, Temp value) {
        watcher.assign(name, value);
    }

    /** Counts one step of the run. It belongs on every taken backward jump or further round of the user's own code. */
    public void countStep() {
        if (target.spec().mode() == Mode.FRAME && target.spec().maxSteps() == null) {
            target.graph().noteSize();
        }
        Access.Check check = check(stepMessage);
        graph.store(fuel, graph.compute(Type.I32, (b, v) -> Fuel.spend(b, check, v[0]), graph.load(fuel)));
    }

    /** Ends the run of this pixel, with no store at its position. What follows is unreachable. */
    public void exit() {
        skipStoreIf(Temp.of(true));
        graph.jump(end);
    }

    /** Sets, by a boolean, whether the run will end with no store at the current position. */
    public void skipStoreIf(Temp condition) {
        maySkipStore = true;
        graph.store(skipsStore, condition);
    }

    /** Ends a pass of pixel mode, which stores that value, and goes on as {@link #finish()} does. */
    public void finish(Temp value) {
        graph.store(result, value);
        watcher.assignResult(value);
        graph.enter(end);
        watcher.endRun();
        graph.perform((b, v) -> store(b, v[0], v[1]), graph.load(result), graph.load(skipsStore));
        finish();
    }

    /**
     * Ends a pass of frame mode. It checks definite assignment and, if the compilation has no errors, adds the kernel
     * to the program. A pass that is never finished adds nothing.
     */
    public void finish() {
        try {
            graph.checkAssignments(Diagnostics.LIMIT + 1);
            if (!target.diagnostics().hasErrors()) {
                watcher.split(graph.toKernel(
                                target.spec().mode() == Mode.PIXEL
                                        ? new Kernel.Pixel(destination)
                                        : new Kernel.Frame(0)))
                        .forEach(target::add);
            }
        } catch (TooComplexException _) {
            String message = "the program passes the limit on how many variables live across how many branches";
            throw target.diagnostics().fatal(Diagnostic.error(Code.LIMIT, text.position(), message));
        }
    }

    private void store(Builder b, Value value, Value skip) {
        Value bits = watcher.encode(b, destination, value);
        if (maySkipStore && pictures.writes()) {
            var _ = b.ifElse(skip, List::of, () -> b.emit(new Access.Store(), List.of(bits)));
        } else {
            // Nothing else writes the plane, so a skipped sample is still 0.
            b.perform(new Access.Store(), maySkipStore ? b.apply(Basic.SELECT, skip, b.i32(0), bits) : bits);
        }
    }

    Watcher watcher() {
        return watcher;
    }

    int index() {
        return index;
    }

    /** Returns the plane that the pass fills; in frame mode, plane 0 of the output. */
    PlaneRef destination() {
        return destination;
    }

    PlaneType planeType() {
        return destination.type();
    }

    Span span() {
        return span;
    }

    Temp compute(FlowGraph.Formula formula, Temp... operands) {
        charge(1);
        return graph.compute(Type.F32, formula, operands);
    }

    void perform(FlowGraph.Effect effect, Temp... operands) {
        charge(1);
        graph.perform(effect, operands);
    }

    Access.Check check(String message) {
        return new Access.Check(target.namesPlanes() ? message + " in plane " + target.plane() : message, span.site());
    }

    void error(Code code, String message) {
        error(code, message, null);
    }

    void error(Code code, String message, @Nullable String help) {
        report(Diagnostic.error(code, span.position(), message).withHelp(help));
    }

    void report(Diagnostic diagnostic) {
        target.diagnostics().report(diagnostic.withNotes(context.get()));
    }
}
