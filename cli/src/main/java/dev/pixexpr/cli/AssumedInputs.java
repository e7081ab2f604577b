package dev.pixexpr.cli;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Source;
import dev.pixexpr.Syntax;
import dev.pixexpr.frontend.Translation;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Program;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stands in for the inputs where a program is only looked at, and the user has named none. */
final class AssumedInputs {
    private static final List<Integer> COUNTS = List.of(1, 2, 3, 26);
    private static final Pattern NUMBERED = Pattern.compile("src(\\d{1,4}+)\\b");

    /** The errors that other inputs may mend. */
    private static final Set<Code> OF_INPUTS =
            EnumSet.of(Code.PROGRAMS, Code.NO_SUCH_INPUT, Code.NO_SUCH_PLANE, Code.NO_SUCH_STAGE);

    private AssumedInputs() {}

    /** Returns the filter with its own inputs, or else the simplest that suit it, or else those that suit most. */
    static FilterSpec complete(FilterSpec spec) {
        if (!spec.inputs().isEmpty()) {
            return spec;
        }
        if (spec.syntax() == Syntax.IR) {
            return spec.withInputs(stated(spec.sources().getFirst().text()));
        }
        Format colour = Format.of("YUV444P8");
        Format output = spec.format();
        List<Format> formats = output == null
                ? List.of(Format.of("GRAY8"), colour)
                : output.planeCount() == 1 ? List.of(output, colour.withSample(output.sample())) : List.of(output);
        FilterSpec best = spec;
        long fewest = Long.MAX_VALUE;
        for (Format format : formats) {
            for (int count : counts(spec)) {
                FilterSpec candidate = spec.withInputs(Collections.nCopies(count, new FrameType(format, 1920, 1080)));
                long errors = errors(candidate);
                if (errors == 0) {
                    return candidate;
                }
                if (errors < fewest) {
                    best = candidate;
                    fewest = errors;
                }
            }
        }
        return best;
    }

    /** Returns the numbers of inputs to try: the usual ones, and enough for each {@code srcK} of the texts. */
    private static Set<Integer> counts(FilterSpec spec) {
        Set<Integer> counts = new TreeSet<>(COUNTS);
        Stream.concat(spec.sources().stream().map(Source::text), spec.macros().values().stream())
                .flatMap(text -> NUMBERED.matcher(text).results())
                .map(name -> Integer.parseInt(name.group(1)) + 1)
                .max(Comparator.naturalOrder())
                .ifPresent(counts::add);
        return counts;
    }

    /** For a text that is no IR any input will do, as compiling it reports the mistake. */
    private static List<FrameType> stated(String ir) {
        try {
            return Program.parse(ir).inputs();
        } catch (IllegalArgumentException _) {
            return List.of(new FrameType(Format.of("GRAY8"), 1, 1));
        }
    }

    /** Those about the inputs count twice, so that the errors that are shown are the program's own. */
    private static long errors(FilterSpec spec) {
        try {
            var _ = Translation.of(spec);
            return 0;
        } catch (CompileException e) {
            return e.diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .mapToLong(error -> OF_INPUTS.contains(error.kind()) ? 2 : 1)
                    .sum();
        }
    }
}
