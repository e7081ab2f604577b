package dev.pixexpr.job;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Spec;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.resource.Resources;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to compute from files, apart from which files.
 *
 * @param spec the filter, whose inputs are filled in. Programs past the last plane's are those of further bands
 * @param range the frames to compute
 * @param stats whether input frames get {@link Statistics}
 * @param dropsAlpha whether the input's alpha is left out
 * @param rate a constant rate that replaces the times of the frames, or null
 */
public record FileJob(
        Spec spec,
        FrameRange range,
        boolean stats,
        boolean dropsAlpha,
        @Nullable Ratio rate) implements Serializable {
    /**
     * Compiles the filter for inputs that {@link InputSpec#open} has opened. No sample has been read yet.
     *
     * @param resources takes what has to be closed
     * @throws CompileException if a program is wrong, or reads YUV and RGB as if they were the same
     */
    public Run prepare(List<Window> inputs, Engine engine, Consumer<String> warnings, Resources resources) {
        List<Header> headers = inputs.stream().map(Window::header).toList();
        Filter filter = engine.compile(
                spec instanceof FilterSpec one
                        ? checked(filters(one, headers).getFirst())
                        : spec.withInputs(headers.stream().map(Header::type).toList()));
        resources.add(filter::close);
        return new Run(this, filter, inputs, engine, warnings, resources);
    }

    /** Returns the filters that programs make for files with these headers: that of the planes, and the bands' own. */
    public static List<FilterSpec> filters(FilterSpec spec, List<Header> inputs) {
        FilterSpec planes = Bands.withoutTheirPrograms(spec, inputs.getFirst())
                .withInputs(inputs.stream().map(Header::type).toList());
        return Stream.concat(Stream.of(planes), Bands.theirOwn(spec, inputs)).toList();
    }

    /** Returns whether the format of the output has been chosen, and is not just the input's. */
    boolean namesFormat() {
        return switch (spec) {
            case FilterSpec one -> one.format() != null;
            case Pipeline pipeline ->
                pipeline.steps().stream().anyMatch(step -> step.spec().format() != null);
        };
    }

    private static FilterSpec checked(FilterSpec main) {
        List<FrameType> types = main.inputs();
        boolean mixesFamilies = Stream.of(ColorFamily.YUV, ColorFamily.RGB)
                .allMatch(
                        family -> types.stream().anyMatch(type -> type.format().family() == family));
        List<Diagnostic> mismatches = mixesFamilies ? Translation.of(main).familyMismatches() : List.of();
        if (!mismatches.isEmpty()) {
            throw new CompileException(mismatches);
        }
        return main;
    }
}
