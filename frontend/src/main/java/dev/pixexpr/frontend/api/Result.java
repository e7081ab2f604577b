package dev.pixexpr.frontend.api;

import dev.pixexpr.frontend.text.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a {@link Request}.
 *
 * @param <T> what was asked for
 * @param value null exactly if there is an error
 * @param diagnostics errors and warnings, each once, in the order of the text
 * @param untestedProperties the properties that the program reads without asking whether they exist
 */
public record Result<T>(@Nullable T value, List<Diagnostic> diagnostics, List<UntestedProperty> untestedProperties) {}
