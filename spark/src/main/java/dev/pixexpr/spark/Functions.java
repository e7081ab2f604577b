package dev.pixexpr.spark;

import java.util.List;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The functions {@code run} and {@code measure}, for SQL without any Java. With the setting
 * {@code spark.sql.catalog.pixexpr=dev.pixexpr.spark.Functions}, a query may say
 * {@code pixexpr.run('x 16 - 1.2 *', content)}. The result is that of a {@link PictureFunction}.
 */
public final class Functions implements FunctionCatalog {
    private static final List<SqlFunction> ALL =
            List.of(new SqlFunction("run", true), new SqlFunction("measure", false));

    private String name = "";

    /** Is called by Spark. */
    public Functions() {}

    @Override
    public void initialize(String catalog, CaseInsensitiveStringMap options) {
        name = catalog;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Identifier[] listFunctions(String[] namespace) {
        return ALL.stream()
                .filter(_ -> namespace.length == 0)
                .map(function -> Identifier.of(namespace, function.name()))
                .toArray(Identifier[]::new);
    }

    @Override
    public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
        return ALL.stream()
                .filter(function ->
                        identifier.namespace().length == 0 && function.name().equalsIgnoreCase(identifier.name()))
                .findFirst()
                .orElseThrow(() -> new NoSuchFunctionException(identifier));
    }
}
