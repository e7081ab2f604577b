package dev.pixexpr.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A function of the catalog.
 *
 * @param writes whether it gives pictures beside the properties
 */
record SqlFunction(String name, boolean writes) implements UnboundFunction {
    @Override
    public String description() {
        return name + "(PROGRAM, PICTURE...) takes a postfix program, or an array of the options of `pixexpr run`, "
                + "and the bytes of a file for each input";
    }

    @Override
    public BoundFunction bind(StructType arguments) {
        DataType[] types = types(arguments);
        // Spark would cast the name of a file to binary.
        boolean fits = types.length >= 2
                && (types[0] instanceof ArrayType array ? array.elementType() : types[0]) instanceof StringType
                && Stream.of(types).skip(1).allMatch(DataTypes.BinaryType::equals);
        if (!fits) {
            throw new UnsupportedOperationException(description());
        }
        return new Bound(this, arguments);
    }

    private static DataType[] types(StructType arguments) {
        return Stream.of(arguments.fields()).map(StructField::dataType).toArray(DataType[]::new);
    }

    private static final class Bound implements ScalarFunction<InternalRow> {
        private static final long serialVersionUID = 1;

        private record Prepared(List<String> options, RowRun run) {}

        private final SqlFunction function;
        private final StructType arguments;

        /** That of the row before, whose options are nearly always the same. */
        private transient volatile @Nullable Prepared last;

        Bound(SqlFunction function, StructType arguments) {
            this.function = function;
            this.arguments = arguments;
        }

        @Override
        public String name() {
            return function.name;
        }

        @Override
        public String canonicalName() {
            return "dev.pixexpr." + function.name;
        }

        @Override
        public DataType[] inputTypes() {
            return types(arguments);
        }

        @Override
        public DataType resultType() {
            return RowRun.RESULT;
        }

        @Override
        public InternalRow produceResult(InternalRow row) {
            List<String> options = options(row);
            Prepared prepared = last;
            if (prepared == null || !prepared.options.equals(options)) {
                prepared = new Prepared(options, new RowRun(null, options, function.writes));
                last = prepared;
            }
            List<byte @Nullable []> files = new ArrayList<>();
            for (int index = 1; index < arguments.length(); index++) {
                files.add(row.isNullAt(index) ? null : row.getBinary(index));
            }
            try {
                return (InternalRow) CatalystTypeConverters.createToCatalystConverter(RowRun.RESULT)
                        .apply(prepared.run.run(files));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private List<String> options(InternalRow row) {
            if (row.isNullAt(0)) {
                throw new IllegalArgumentException("the program is null");
            }
            if (arguments.apply(0).dataType() instanceof StringType) {
                return List.of("-e", row.getString(0));
            }
            ArrayData words = row.getArray(0);
            List<String> options = new ArrayList<>();
            for (int index = 0; index < words.numElements(); index++) {
                if (words.isNullAt(index)) {
                    throw new IllegalArgumentException("an option is null");
                }
                options.add(words.getUTF8String(index).toString());
            }
            return options;
        }
    }
}
