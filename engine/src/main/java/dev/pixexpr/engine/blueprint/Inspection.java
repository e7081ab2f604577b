package dev.pixexpr.engine.blueprint;

import dev.pixexpr.Losses;
import dev.pixexpr.Reading;
import dev.pixexpr.Size;
import dev.pixexpr.Spec;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.frontend.lower.ClipRef;
import dev.pixexpr.frontend.lower.Watch;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.Property;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Reduction;
import dev.pixexpr.ir.Samples;
import dev.pixexpr.ir.StageGraph;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A description with further stages that find something out about its own, and are its outputs. They are ordinary
 * programs, so every backend can answer.
 *
 * @param <T> one finding
 */
public final class Inspection<T> {
    private static final Format FLOATS = Format.of("GRAYS");

    private final Translation plain;
    private final StageGraph graph;
    private final List<StageGraph.Stage> stages;
    private final List<Integer> outputs = new ArrayList<>();

    /** Each makes findings of the frames of all outputs. */
    private final List<Function<List<Frame>, T>> readers = new ArrayList<>();

    private Inspection(Spec spec) {
        plain = Composition.translate(spec, Watch.NOTHING);
        graph = plain.graph();
        stages = new ArrayList<>(graph.stages());
    }

    /**
     * Returns the inspection of one pixel of the first output.
     *
     * @throws IllegalArgumentException if there is no such pixel
     */
    public static Inspection<Reading> ofPixel(Spec spec, int column, int row) {
        Inspection<Reading> inspection = new Inspection<>(spec);
        StageGraph graph = inspection.graph;
        Size size = Size.of(graph.type(graph.outputs().getFirst()));
        if (column < 0 || column >= size.width() || row < 0 || row >= size.height()) {
            throw new IllegalArgumentException("the output is " + size + ", so it has no pixel " + column + "," + row);
        }
        Watch.Variables watch = new Watch.Variables(column, row, size);
        StageGraph watched = Composition.translate(spec, watch).graph();
        for (int clip : inspection.clipsThatRun()) {
            String name = graph.isInput(clip)
                    ? ClipRef.inputName(clip)
                    : graph.stage(clip).name();
            int samples = inspection.addOutput(inspection.add(samples(graph.type(clip), watch), List.of(clip)));
            BiFunction<List<Frame>, Integer, Map<String, Float>> variables =
                    graph.isInput(clip) ? (_, _) -> Map.of() : inspection.addVariables(watched.stage(clip), watch);
            for (int index = 0; index < graph.type(clip).format().planeCount(); index++) {
                int plane = index;
                PlaneType type = graph.type(clip).plane(plane);
                inspection.readers.add(frames -> new Reading(
                        name,
                        plane,
                        watch.column(type),
                        watch.row(type),
                        entry(frames, samples, 0, plane),
                        variables.apply(frames, plane)));
            }
        }
        return inspection;
    }

    /** Returns the inspection that counts what is NaN or clipped. */
    public static Inspection<Losses> ofLosses(Spec spec) {
        Inspection<Losses> inspection = new Inspection<>(spec);
        StageGraph watched = Composition.translate(spec, new Watch.Fates()).graph();
        for (int clip : inspection.clipsThatRun()) {
            if (!watched.isInput(clip)) {
                StageGraph.Stage stage = watched.stage(clip);
                int fates = inspection.add(stage.program(), stage.inputs());
                int counts = inspection.addOutput(inspection.add(counts(watched.type(clip)), List.of(fates)));
                IntStream.range(0, watched.type(clip).format().planeCount())
                        .forEach(plane -> inspection.readers.add(frames -> new Losses(
                                stage.name(),
                                plane,
                                (long) entry(frames, counts, Watch.Fate.NOT_A_NUMBER.code(), plane),
                                (long) entry(frames, counts, Watch.Fate.TOO_LOW.code(), plane),
                                (long) entry(frames, counts, Watch.Fate.TOO_HIGH.code(), plane))));
            }
        }
        return inspection;
    }

    /** Returns what must be run. */
    public Blueprint blueprint() {
        Composition.requireRoom(stages.size());
        return Blueprint.of(new Translation(
                new StageGraph(graph.inputs(), stages, outputs),
                plain.warnings(),
                plain.neededProperties(),
                plain.familyMismatches(),
                true));
    }

    /** Returns the findings in the frames that the blueprint has made. */
    public List<T> read(List<Frame> frames) {
        return readers.stream().map(reader -> reader.apply(frames)).toList();
    }

    private List<Integer> clipsThatRun() {
        BitSet used = graph.neededClips();
        used.set(0, graph.inputs().size());
        return used.stream().boxed().toList();
    }

    /** Returns the clip. */
    private int add(Program program, List<Integer> inputs) {
        stages.add(new StageGraph.Stage("inspection" + stages.size(), program, inputs));
        return graph.inputs().size() + stages.size() - 1;
    }

    /** Returns which output the clip is. */
    private int addOutput(int clip) {
        outputs.add(clip);
        return outputs.size() - 1;
    }

    /** Adds the stage that gives the variables of another, and returns what finds those of a plane in the frames. */
    private BiFunction<List<Frame>, Integer, Map<String, Float>> addVariables(
            StageGraph.Stage watched, Watch.Variables watch) {
        Program program = watched.program();
        if (program.kernels().stream().anyMatch(kernel -> kernel.kind() instanceof Kernel.Frame)) {
            int output = addOutput(add(program, watched.inputs()));
            return (frames, plane) -> plane == 0 ? ofFrameMode(program, frames.get(output)) : Map.of();
        }
        List<PlaneRef> rows = program.kernels().stream()
                .map(Kernel::target)
                .filter(plane -> watch.traceIn(plane) != null)
                .toList();
        if (rows.isEmpty()) {
            return (_, _) -> Map.of();
        }
        List<Kernel> kernels = program.kernels().stream()
                .filter(kernel -> !(kernel.target() instanceof PlaneRef.Output))
                .toList();
        int width = rows.stream().mapToInt(plane -> plane.type().width()).max().orElseThrow();
        int output = addOutput(add(
                table(
                        program.inputs(),
                        kernels,
                        rows,
                        width,
                        (b, _) -> List.of(b.apply(Access.Position.COLUMN), b.i32(0))),
                watched.inputs()));
        return (frames, plane) -> {
            Map<String, Float> values = new LinkedHashMap<>();
            for (int row = 0; row < rows.size(); row++) {
                Watch.Variables.Trace trace = Objects.requireNonNull(watch.traceIn(rows.get(row)));
                for (int index = 0;
                        trace.plane() == plane && index < trace.names().size();
                        index++) {
                    if (entry(frames, output, 2 * index + 1, row) != 0) {
                        values.put(trace.names().get(index), entry(frames, output, 2 * index, row));
                    }
                }
            }
            return values;
        };
    }

    private static Map<String, Float> ofFrameMode(Program program, Frame frame) {
        Map<String, Float> values = new LinkedHashMap<>();
        for (Access.SetProperty change : program.ops(Access.SetProperty.class)) {
            if (change.name().startsWith(Watch.Variables.MARK)
                    && frame.properties().get(change.name()) instanceof Property value) {
                values.put(change.name().substring(Watch.Variables.MARK.length()), value.asFloat());
            }
        }
        return values;
    }

    /** Returns a program that gives, in a row for each plane of its input, the sample at the watched pixel. */
    private static Program samples(FrameType type, Watch.Variables watch) {
        return table(
                List.of(type),
                List.of(),
                planes(type),
                1,
                (b, plane) -> List.of(b.i32(watch.column(plane)), b.i32(watch.row(plane))));
    }

    /** Returns a program that gives, in a row for each plane of its input, how many samples have each fate. */
    private static Program counts(FrameType type) {
        List<Kernel> kernels = new ArrayList<>();
        List<PlaneRef> histograms = new ArrayList<>();
        for (PlaneRef fates : planes(type)) {
            PlaneRef bytes = new PlaneRef.Stage(
                    "buf" + histograms.size(),
                    new PlaneType(
                            SampleType.U8, fates.type().width(), fates.type().height()));
            Builder b = new Builder(new Kernel.Pixel(bytes));
            Value fate = read(b, fates, List.of(b.apply(Access.Position.COLUMN), b.apply(Access.Position.ROW)));
            b.perform(new Access.Store(), Samples.encode(b, SampleType.U8, fate));
            kernels.add(b.build());
            PlaneRef.Table histogram =
                    new PlaneRef.Table(histograms.size(), Reduction.HISTOGRAM.resultType(SampleType.U8));
            kernels.add(new Builder(new Kernel.Reduce(Reduction.HISTOGRAM, bytes, histogram)).build());
            histograms.add(histogram);
        }
        return table(
                List.of(type),
                kernels,
                histograms,
                Watch.Fate.values().length,
                (b, _) -> List.of(b.apply(Access.Position.COLUMN), b.i32(0)));
    }

    /** Returns a program that runs some kernels, and then fills a row of its output from each source, read at a place. */
    private static Program table(
            List<FrameType> inputs,
            List<Kernel> before,
            List<PlaneRef> sources,
            int width,
            BiFunction<Builder, PlaneType, List<Value>> place) {
        FrameType output = new FrameType(FLOATS, width, sources.size());
        Builder b = new Builder(new Kernel.Pixel(new PlaneRef.Output(0, output.plane(0))));
        Value shown = b.f32(0);
        for (int row = 0; row < sources.size(); row++) {
            Value here = b.apply(Basic.IEQ, b.apply(Access.Position.ROW), b.i32(row));
            shown = b.apply(
                    Basic.SELECT,
                    here,
                    read(b, sources.get(row), place.apply(b, sources.get(row).type())),
                    shown);
        }
        b.perform(new Access.Store(), b.apply(Basic.BITS, shown));
        return new Program(
                inputs,
                output,
                Stream.concat(before.stream(), Stream.of(b.build())).toList());
    }

    private static Value read(Builder b, PlaneRef plane, List<Value> place) {
        return Samples.decode(
                b,
                plane.type().sample(),
                b.emit(new Access.Read(plane, Boundary.CLAMP), place).getFirst());
    }

    private static List<PlaneRef> planes(FrameType type) {
        return IntStream.range(0, type.format().planeCount())
                .<PlaneRef>mapToObj(plane -> new PlaneRef.Input(0, plane, 0, type.plane(plane)))
                .toList();
    }

    private static float entry(List<Frame> frames, int output, int column, int row) {
        return (float) frames.get(output).plane(0).get(column, row);
    }
}
