package dev.pixexpr.spark;

import dev.pixexpr.Spec;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;

/**
 * Applies a filter to columns of encoded pictures or videos. Each row gets the bytes that {@code pixexpr run} would write
 * for its file.
 *
 * {@snippet :
 * PictureFunction levels = PictureFunction.of(FilterSpec.postfix("x 16 - 1.2 *"), "--stats");
 * files.select(col("path"), levels.apply(col("content")).as("result"));
 * }
 *
 * <p>The result is a struct. A row that fails has only its {@code error}, and does not fail the query.
 *
 * <ul>
 *   <li>{@code picture}, binary: the output file
 *   <li>{@code properties}, an array of variants: an object for each frame
 *   <li>{@code error}, a string: why the row has failed, or null
 *   <li>{@code warnings}, an array of strings
 * </ul>
 */
public final class PictureFunction {
    private final Spec spec;
    private final List<String> options;
    private final boolean writes;

    private PictureFunction(Spec spec, List<String> options, boolean writes) {
        this.spec = Objects.requireNonNull(spec, "spec");
        this.options = options;
        this.writes = writes;
    }

    /**
     * Returns the function of a filter or a pipeline. The formats and sizes of its inputs are replaced by those of each
     * row, and of several outputs it gives the first.
     *
     * @param options those of {@code pixexpr run} for reading and writing, a word each: {@code "--extension", "png"}
     */
    public static PictureFunction of(Spec spec, String... options) {
        return new PictureFunction(spec, List.of(options), true);
    }

    /** Returns this function for measuring: it encodes nothing, and {@code picture} is null. */
    public PictureFunction withoutPictures() {
        return new PictureFunction(spec, options, false);
    }

    /**
     * Applies it to binary columns, which are {@code x}, {@code y}, {@code z} and so on.
     *
     * @throws IllegalArgumentException if an option is wrong, or a pipeline takes another number of inputs
     */
    public Column apply(Column... inputs) {
        RowRun run = new RowRun(spec, options, writes);
        run.check(inputs.length);
        return function(run).withName("pixexpr").apply(functions.array(inputs));
    }

    /** Gives it a name in SQL, where it takes a binary value or, for several inputs, an array of them. */
    public void register(SparkSession session, String name) {
        var _ = session.udf().register(name, function(new RowRun(spec, options, writes)));
    }

    private static UserDefinedFunction function(RowRun run) {
        UDF1<Object, Row> call = run::apply;
        return functions.udf(call, RowRun.RESULT);
    }
}
