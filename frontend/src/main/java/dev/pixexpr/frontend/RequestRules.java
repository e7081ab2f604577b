package dev.pixexpr.frontend;

import dev.pixexpr.frontend.api.Mode;
import dev.pixexpr.frontend.api.Request;
import dev.pixexpr.frontend.api.Syntax;
import dev.pixexpr.frontend.lower.Clip;
import dev.pixexpr.frontend.lower.Scalars;
import dev.pixexpr.frontend.text.Diagnostic;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.Source;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.nio.charset.StandardCharsets;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Checks that the parts of a request suit each other, before any text is read. */
final class RequestRules {
    private static final int TEXT_BYTES = 4 << 20;
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final Request request;
    private final Diagnostics diagnostics;

    private RequestRules(Request request, Diagnostics diagnostics) {
        this.request = request;
        this.diagnostics = diagnostics;
    }

    static void check(Request request, Diagnostics diagnostics) {
        RequestRules rules = new RequestRules(request, diagnostics);
        if (request.inputs().isEmpty()) {
            rules.error("inputs", "a program needs at least one input");
            return;
        }
        rules.programs();
        if (request.syntax() != Syntax.IR) {
            rules.frames();
        }
        request.sources().forEach(rules::size);
        new TreeSet<>(request.parameters()).forEach(rules::parameter);
        if (request.stepLimit(request.mode()) < 0) {
            rules.error("step-limit", "the step limit cannot be negative");
        }
    }

    private void programs() {
        int count = request.sources().size();
        Format format = request.output().format();
        if (count == 0) {
            error("programs", "there is no program");
        } else if (count > 1 && request.syntax() == Syntax.IR) {
            error("programs", "one IR text covers all planes, but " + count + " are given");
        } else if (count > 1 && request.mode() == Mode.FRAME) {
            error("programs", "frame mode takes one program, but " + count + " are given");
        } else if (count > format.planeCount()) {
            String planes = format.planeCount() == 1 ? "1 plane" : format.planeCount() + " planes";
            error("programs", count + " programs are given, but the output format " + format + " has " + planes);
        }
    }

    private void frames() {
        FrameType first = request.inputs().getFirst();
        if (request.mode() == Mode.FRAME) {
            Format format = request.output().format();
            if (!format.withSample(first.format().sample()).equals(first.format())) {
                error(
                        "output-format",
                        "in frame mode the output can differ from the first input only in sample type and depth, so "
                                + first.format() + " cannot become " + format);
            }
            return;
        }
        for (int clip = 1; clip < request.inputs().size(); clip++) {
            FrameType other = request.inputs().get(clip);
            if (other.width() != first.width() || other.height() != first.height()) {
                error(
                        "input-size",
                        "input `%s` is %dx%d, but input `x` is %dx%d; in pixel mode all inputs have one size"
                                .formatted(
                                        Clip.inputName(clip),
                                        other.width(),
                                        other.height(),
                                        first.width(),
                                        first.height()));
            }
        }
    }

    private void size(Source source) {
        String text = source.text();
        if (text.length() > TEXT_BYTES || text.getBytes(StandardCharsets.UTF_8).length > TEXT_BYTES) {
            error("limit", "the text of " + source.name() + " passes the limit of 4 MiB");
        }
    }

    private void parameter(String name) {
        if (!NAME.matcher(name).matches()) {
            error(
                    "parameter-name",
                    Diagnostic.quote(name) + " cannot name a parameter: a name is letters, digits and `_`, and starts"
                            + " with no digit");
        } else if (Scalars.isReserved(name)) {
            error("parameter-name", Diagnostic.quote(name) + " cannot name a parameter: the language has that name");
        }
    }

    private void error(String code, String message) {
        diagnostics.report(Diagnostic.error(code, null, message));
    }
}
