package dev.pixexpr.job;

import dev.pixexpr.CompileException;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Outline;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Request;
import dev.pixexpr.Source;
import dev.pixexpr.Spec;
import dev.pixexpr.Syntax;
import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.resource.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes the further bands of pictures, each as a gray frame with the program that follows those of the planes, or else
 * the last. A program that cannot run on gray, such as one that names other planes, leaves them as they are.
 */
final class Bands {
    private final List<Window> inputs;
    private final int output;

    /** For each band its filter, or nothing if it is copied. */
    private final List<Optional<Filter>> filters = new ArrayList<>();

    /** Plans for one output of a filter, whose pictures have that header. */
    Bands(Spec spec, int output, Header header, List<Window> inputs, Engine engine, Resources resources)
            throws Refusal {
        this.inputs = inputs;
        this.output = output;
        int planes = header.type().format().planeCount();
        Map<Spec, Optional<Filter>> compiled = new HashMap<>();
        for (int band = 0; band < header.extraBands(); band++) {
            int program = planes + band;
            // A program that is the band's alone has not been checked before.
            boolean isOwn = spec instanceof FilterSpec one && one.sources().indexOf(source(one, program)) >= planes;
            Optional<Filter> filter = isPerSample(spec)
                    ? compiled.computeIfAbsent(
                            gray(spec, program), gray -> compile(gray, isOwn, header, engine, resources))
                    : Optional.empty();
            Header first = inputs.getFirst().header();
            if (filter.isEmpty() && !first.bandType().equals(header.bandType())) {
                throw new Refusal(
                        "the program does not run on one band alone, so it cannot make the further bands",
                        new Remedy.ChooseBands(first.type().format().planeCount()));
            }
            filters.add(filter);
        }
    }

    /** Returns the description of the filter for the planes. */
    static FilterSpec withoutTheirPrograms(FilterSpec spec, Header first) {
        Format format = Objects.requireNonNullElse(spec.format(), first.type().format());
        int count = spec.sources().size();
        boolean hasTheirs = format.family() == first.type().format().family()
                && count > format.planeCount()
                && count <= format.planeCount() + first.extraBands();
        return hasTheirs ? spec.withSources(spec.syntax(), spec.sources().subList(0, format.planeCount())) : spec;
    }

    /** Returns the descriptions of the filters of those programs that are the further bands' own. */
    static Stream<FilterSpec> theirOwn(FilterSpec spec, List<Header> inputs) {
        int planes = withoutTheirPrograms(spec, inputs.getFirst()).sources().size();
        List<FrameType> gray = inputs.stream().map(Header::bandType).toList();
        return IntStream.range(planes, spec.sources().size())
                .mapToObj(program -> grayStep(spec, program).withInputs(gray));
    }

    /** Returns whether all its programs are texts that run once a sample. */
    static boolean isPerSample(Spec spec) {
        return switch (spec) {
            case FilterSpec one -> one.mode() == Mode.PIXEL && one.syntax() != Syntax.IR;
            case Pipeline pipeline -> pipeline.steps().stream().allMatch(step -> isPerSample(step.spec()));
        };
    }

    private static Source source(FilterSpec spec, int program) {
        return spec.sources().get(Math.min(program, spec.sources().size() - 1));
    }

    private static Spec gray(Spec spec, int program) {
        return switch (spec) {
            case FilterSpec one -> grayStep(one, program);
            case Pipeline pipeline ->
                new Pipeline(
                        pipeline.inputs(),
                        pipeline.steps().stream()
                                .map(step ->
                                        new Pipeline.Step(step.name(), grayStep(step.spec(), program), step.inputs()))
                                .toList(),
                        pipeline.outputs());
        };
    }

    private static FilterSpec grayStep(FilterSpec spec, int program) {
        FilterSpec gray = spec.withSources(spec.syntax(), List.of(source(spec, program)));
        Format named = spec.format();
        return named == null ? gray : gray.withFormat(new Format(ColorFamily.GRAY, named.sample(), 0, 0));
    }

    private Optional<Filter> compile(Spec spec, boolean isOwn, Header header, Engine engine, Resources resources) {
        Spec gray = spec.withInputs(
                inputs.stream().map(input -> input.header().bandType()).toList());
        try {
            // The filter of the planes has given the warnings.
            Filter filter = engine.withWarnings(_ -> {}).compile(gray);
            resources.add(filter::close);
            List<Outline.Output> outputs = filter.outline().outputs();
            return Optional.of(filter)
                    .filter(_ -> output < outputs.size()
                            && outputs.get(output).type().equals(header.bandType()));
        } catch (CompileException e) {
            if (isOwn) {
                throw e;
            }
            return Optional.empty();
        }
    }

    Stream<Filter> filters() {
        return filters.stream().flatMap(Optional::stream).distinct();
    }

    void compute(long number, Picture picture) {
        for (int band = 0; band < filters.size(); band++) {
            Plane plane = picture.bands().get(band);
            int index = band;
            Filter filter = filters.get(band).orElse(null);
            if (filter == null) {
                plane.copyFrom(inputs.getFirst().picture(number).band(band).plane(0));
                continue;
            }
            List<Frame> frames = filter.applyAll(Request.ofClips(
                            inputs.stream().map(input -> input.band(index)).toList())
                    .withFrameNumber(number));
            plane.copyFrom(frames.get(output).plane(0));
            frames.forEach(filter::recycle);
        }
    }
}
