package dev.pixexpr.frontend.infix;

import dev.pixexpr.frontend.api.Mode;
import dev.pixexpr.frontend.api.Request;
import dev.pixexpr.frontend.api.Result;
import dev.pixexpr.frontend.api.Syntax;
import dev.pixexpr.frontend.text.Diagnostic;
import dev.pixexpr.frontend.text.Source;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Requests for one gray input, with the parameter {@code gain}. */
final class Programs {
    private Programs() {}

    static Request request(String text) {
        return request(text, Mode.PIXEL, Map.of());
    }

    static Request request(String text, Mode mode, Map<String, String> macros) {
        List<Source> sources = List.of(new Source("a.expr", text));
        List<FrameType> inputs = List.of(new FrameType(Format.of("GRAY8"), 8, 4));
        return new Request(sources, Syntax.INFIX, mode, Boundary.CLAMP, inputs, null, macros, Set.of("gain"), null);
    }

    static String messages(Result<?> result) {
        return result.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining());
    }
}
