package dev.pixexpr.tools;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Position;
import dev.pixexpr.frontend.Frontend;
import dev.pixexpr.frontend.api.Mode;
import dev.pixexpr.frontend.api.Request;
import dev.pixexpr.frontend.api.Result;
import dev.pixexpr.frontend.api.Syntax;
import dev.pixexpr.frontend.api.UntestedProperty;
import dev.pixexpr.frontend.text.Source;
import dev.pixexpr.frontend.text.Span;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Site;
import java.util.ArrayList;
import java.util.List;

/** Puts a description in the front end's terms, and the front end's answers in those of the API. */
final class FrontendBridge {
    private FrontendBridge() {}

    static Translation translate(FilterSpec spec) {
        Result<Program> result = Frontend.compile(request(spec));
        List<Translation.NeededProperty> needed = new ArrayList<>();
        for (UntestedProperty property : result.untestedProperties()) {
            needed.add(new Translation.NeededProperty(property.clip(), property.name(), convert(property.warning())));
        }
        return new Translation(value(result), diagnostics(result), needed);
    }

    /** Returns one text if all planes agree, and otherwise each plane's under a comment that names it. */
    static String preprocess(FilterSpec spec) {
        List<String> texts = value(Frontend.preprocess(request(spec)));
        if (texts.stream().distinct().count() == 1) {
            return endLine(texts.getFirst());
        }
        StringBuilder all = new StringBuilder();
        for (int plane = 0; plane < texts.size(); plane++) {
            all.append("# plane ").append(plane).append('\n').append(endLine(texts.get(plane)));
        }
        return all.toString();
    }

    private static String endLine(String text) {
        return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    }

    private static Request request(FilterSpec spec) {
        Syntax syntax = switch (spec.syntax()) {
            case POSTFIX -> Syntax.POSTFIX;
            case INFIX -> Syntax.INFIX;
            case IR -> Syntax.IR;
        };
        Mode mode = switch (spec.mode()) {
            case PIXEL -> Mode.PIXEL;
            case FRAME -> Mode.FRAME;
        };
        List<Source> sources = spec.sources().stream()
                .map(source -> new Source(source.name(), source.text()))
                .toList();
        return new Request(
                sources,
                syntax,
                mode,
                spec.boundary(),
                spec.inputs(),
                spec.format(),
                spec.macros(),
                spec.parameters().keySet(),
                spec.maxSteps());
    }

    private static <T> T value(Result<T> result) {
        T value = result.value();
        if (value == null) {
            throw new CompileException(diagnostics(result));
        }
        return value;
    }

    private static List<Diagnostic> diagnostics(Result<?> result) {
        return result.diagnostics().stream().map(FrontendBridge::convert).toList();
    }

    private static Diagnostic convert(dev.pixexpr.frontend.text.Diagnostic diagnostic) {
        Span span = diagnostic.span();
        Site site = span == null ? null : span.site();
        return new Diagnostic(
                diagnostic.isError() ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                diagnostic.code(),
                diagnostic.message(),
                site == null ? null : new Position(site.source(), site.line(), site.column()),
                diagnostic.render().stripTrailing());
    }
}
