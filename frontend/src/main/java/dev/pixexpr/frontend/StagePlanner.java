package dev.pixexpr.frontend;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.Dialect;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Size;
import dev.pixexpr.frontend.lower.ClipRef;
import dev.pixexpr.frontend.lower.GraphDraft;
import dev.pixexpr.frontend.lower.StageDraft;
import dev.pixexpr.frontend.pipeline.StageText;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.NearMiss;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out what a stage starts from and what it makes, and checks that its programs suit that. */
final class StagePlanner {
    private final FilterSpec spec;
    private final GraphDraft graph;
    private final Diagnostics diagnostics;

    StagePlanner(FilterSpec spec, GraphDraft graph, Diagnostics diagnostics) {
        this.spec = spec;
        this.graph = graph;
        this.diagnostics = diagnostics;
    }

    /** Starts on the next stage. The caller's format and size hold for the first output. */
    StageDraft plan(StageText text, boolean isFirstOutput) {
        diagnostics.enterPlane(null);
        FilterSpec own = text.options().applyTo(spec);
        int base = base(text.options().base());
        FrameType from = graph.type(base);
        Format format = isFirstOutput && spec.format() != null
                ? spec.format()
                : text.options().format(from.format());
        Size size = isFirstOutput && spec.size() != null
                ? spec.size()
                : text.options().size(Size.of(from));
        if (spec.size() != null || text.options().statesSize()) {
            graph.noteSize();
        }
        FrameType output;
        try {
            output = new FrameType(format, size.width(), size.height());
        } catch (IllegalArgumentException e) {
            throw error(Code.OUTPUT_FORMAT, text, "the output cannot be made: " + e.getMessage());
        }
        checkPrograms(text, own.mode(), format);
        if (own.mode() == Mode.FRAME && spec.dialect() != Dialect.AKARIN_SELECT) {
            checkCopy(text, base, output);
        }
        // A plain program takes every input, read or not.
        List<Integer> clips = text.header() == null
                ? IntStream.range(0, spec.inputs().size()).boxed().toList()
                : List.of(base);
        return new StageDraft(graph, own, clips, output);
    }

    private int base(@Nullable Span written) {
        if (written == null) {
            return 0;
        }
        String name = written.text().substring(written.text().startsWith("$") ? 1 : 0);
        boolean isStage = graph.stageNamed(name) >= 0;
        int clip = isStage ? graph.stageNamed(name) : ClipRef.inputNumber(name);
        if (clip < 0 || clip >= (isStage ? graph.nextClip() : spec.inputs().size())) {
            throw diagnostics.fatal(Diagnostic.error(
                            Code.NO_SUCH_STAGE,
                            written.position(),
                            Diagnostic.quote(name) + " is neither an input nor an earlier stage")
                    .withHelp(NearMiss.didYouMean(name, graph.stageNames())));
        }
        return clip;
    }

    private void checkPrograms(StageText text, Mode mode, Format format) {
        int count = text.programs().size();
        if (count > 1 && mode == Mode.FRAME) {
            throw error(Code.PROGRAMS, text, "frame mode takes one program, but " + count + " are given");
        }
        if (count > format.planeCount() && spec.dialect() != Dialect.LLVMEXPR) {
            String planes = format.planeCount() == 1 ? "1 plane" : format.planeCount() + " planes";
            throw error(
                    Code.PROGRAMS,
                    text,
                    count + " programs are given, but the output format " + format + " has " + planes);
        }
    }

    private void checkCopy(StageText text, int base, FrameType output) {
        FrameType from = graph.type(base);
        boolean sameSize = Size.of(from).equals(Size.of(output));
        if (!sameSize || !output.format().withSample(from.format().sample()).equals(from.format())) {
            throw error(
                    Code.OUTPUT_FORMAT,
                    text,
                    "in frame mode the output can differ from %s only in sample type and depth, so %s cannot become %s"
                            .formatted(
                                    base == 0 ? "the first input" : graph.describe(base),
                                    sameSize ? from.format() : from,
                                    sameSize ? output.format() : output));
        }
    }

    private Diagnostics.Stop error(Code code, StageText text, String message) {
        return diagnostics.fatal(Diagnostic.error(code, text.position(), message));
    }
}
