package dev.pixexpr.frontend;

import dev.pixexpr.frontend.api.Mode;
import dev.pixexpr.frontend.api.Request;
import dev.pixexpr.frontend.api.Result;
import dev.pixexpr.frontend.api.Syntax;
import dev.pixexpr.frontend.infix.Infix;
import dev.pixexpr.frontend.lower.Assembly;
import dev.pixexpr.frontend.lower.Target;
import dev.pixexpr.frontend.postfix.Postfix;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.frontend.text.Source;
import dev.pixexpr.ir.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Compiles programs to IR. Whatever a user writes gives a result or diagnostics, never an exception. */
public final class Frontend {
    private Frontend() {}

    /** Returns the program, not yet optimised. */
    public static Result<Program> compile(Request request) {
        return run(request, (assembly, diagnostics) -> {
            if (request.syntax() == Syntax.IR) {
                return IrText.read(request, diagnostics);
            }
            lower(request, assembly);
            return diagnostics.hasErrors() ? null : assembly.program();
        });
    }

    /** Returns the text of each plane, or the one of frame mode, with its macros expanded. Only infix has any. */
    public static Result<List<String>> preprocess(Request request) {
        return run(request, (assembly, _) -> {
            boolean perPlane = request.mode() == Mode.PIXEL && request.syntax() != Syntax.IR;
            List<String> texts = new ArrayList<>();
            for (int plane = 0; plane < (perPlane ? planeCount(request) : 1); plane++) {
                Source source = source(request, plane);
                boolean expands =
                        request.syntax() == Syntax.INFIX && !source.text().isEmpty();
                texts.add(expands ? Infix.preprocess(source, assembly.target(plane)) : source.text());
            }
            return texts;
        });
    }

    private static <T> Result<T> run(Request request, BiFunction<Assembly, Diagnostics, @Nullable T> work) {
        Diagnostics diagnostics = new Diagnostics();
        Assembly assembly = new Assembly(request, diagnostics);
        T value;
        try {
            RequestRules.check(request, diagnostics);
            value = diagnostics.hasErrors() ? null : work.apply(assembly, diagnostics);
        } catch (Diagnostics.Stop _) {
            value = null;
        }
        return new Result<>(diagnostics.hasErrors() ? null : value, diagnostics.all(), assembly.untestedProperties());
    }

    private static void lower(Request request, Assembly assembly) {
        for (int plane = 0; plane < planeCount(request); plane++) {
            Source source = source(request, plane);
            if (request.mode() == Mode.FRAME || source.text().isEmpty()) {
                assembly.target(plane).copy(source.span(0, 0));
            } else {
                lower(source, assembly.target(plane));
            }
        }
        if (request.mode() == Mode.FRAME && !source(request, 0).text().isEmpty()) {
            lower(source(request, 0), assembly.target(0));
        }
    }

    private static void lower(Source source, Target target) {
        if (target.request().syntax() == Syntax.INFIX) {
            Infix.lower(source, target);
        } else {
            Postfix.lower(source, target);
        }
    }

    private static int planeCount(Request request) {
        return request.output().format().planeCount();
    }

    private static Source source(Request request, int plane) {
        return request.sources().get(Math.min(plane, request.sources().size() - 1));
    }
}
