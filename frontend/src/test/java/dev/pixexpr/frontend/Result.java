package dev.pixexpr.frontend;

import dev.pixexpr.CompileException;
import dev.pixexpr.Diagnostic;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.frontend.lower.NeededProperty;
import dev.pixexpr.ir.Program;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What came of a compilation: a value exactly if there is no error. */
public record Result<T>(@Nullable T value, List<Diagnostic> diagnostics, List<NeededProperty> neededProperties) {
    public static Result<Program> of(FilterSpec spec) {
        try {
            Translation translation = Translation.of(spec);
            return new Result<>(
                    translation.graph().stages().getFirst().program(),
                    translation.warnings(),
                    translation.neededProperties());
        } catch (CompileException e) {
            return new Result<>(null, e.diagnostics(), List.of());
        }
    }

    /** Returns the reports, each with a final newline. */
    public String reports() {
        return diagnostics.stream().map(each -> each.report() + "\n").collect(Collectors.joining());
    }
}
