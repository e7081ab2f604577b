package dev.pixexpr.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.Engine;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Spec;
import dev.pixexpr.cli.Hosted;
import dev.pixexpr.job.OutputSpec;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.spark.executor.Workbench;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantBuilder;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** What the functions do with one row. */
final class RowRun implements Serializable {
    static final StructType RESULT = new StructType()
            .add("picture", DataTypes.BinaryType)
            .add("properties", DataTypes.createArrayType(DataTypes.VariantType, false))
            .add("error", DataTypes.StringType)
            .add("warnings", DataTypes.createArrayType(DataTypes.StringType, false), false);

    private static final long serialVersionUID = 1;

    /** How the files of each extension start. A row has no name that would tell. */
    private static final Map<String, String> SIGNATURES = Map.of(
            "png", "\u0089PNG",
            "jpg", "\u00ff\u00d8\u00ff",
            "tif", "II[*+]\0|MM\0[*+]",
            "gif", "GIF8",
            "webp", "RIFF....WEBP",
            "avif", "....ftypavi[fs]",
            "bmp", "BM",
            "y4m", "YUV4MPEG2");

    private static final int SIGNATURE_BYTES = 12;

    private final @Nullable Spec spec;
    private final String[] options;
    private final boolean writes;

    /** By the number of inputs. */
    private final ConcurrentHashMap<Integer, Hosted.Task> tasks = new ConcurrentHashMap<>();

    /** Without a filter, the options give it. */
    RowRun(@Nullable Spec spec, List<String> options, boolean writes) {
        this.spec = spec;
        this.options = options.toArray(String[]::new);
        this.writes = writes;
    }

    /** Refuses what would be wrong for every row with that many inputs. */
    void check(int inputs) {
        var _ = task(inputs);
    }

    private Hosted.Task task(int inputs) {
        if (inputs == 0) {
            throw new IllegalArgumentException("pixexpr needs at least one column of pictures");
        }
        if (spec instanceof Pipeline pipeline && pipeline.inputs().size() != inputs) {
            throw new IllegalArgumentException(
                    "the pipeline takes " + pipeline.inputs().size() + " inputs, not " + inputs);
        }
        return tasks.computeIfAbsent(inputs, count -> Hosted.task(spec, count, writes, List.of(options)));
    }

    /** Takes a binary value, or an array of them. */
    Row apply(@Nullable Object argument) throws IOException {
        List<? extends @Nullable Object> values =
                argument instanceof Seq<?> all ? CollectionConverters.asJava(all) : Collections.singletonList(argument);
        List<byte @Nullable []> files = new ArrayList<>();
        for (Object value : values) {
            if (value != null && !(value instanceof byte[])) {
                throw new IllegalArgumentException("pixexpr takes binary columns that hold the bytes of files");
            }
            files.add((byte[]) value);
        }
        return run(files);
    }

    Row run(List<byte @Nullable []> values) throws IOException {
        List<byte[]> files = values.stream().flatMap(Stream::ofNullable).toList();
        if (files.size() < values.size()) {
            return RowFactory.create(null, null, "an input is null", List.of());
        }
        Hosted.Task task = task(files.size());
        try (Workbench bench = new Workbench()) {
            List<Location> sources = new ArrayList<>();
            for (byte[] file : files) {
                sources.add(bench.file(files.size() == 1 ? "the input" : "src" + sources.size(), "input"));
                Files.write(sources.getLast().path(), file);
            }
            try {
                String extension = task.extension() != null ? task.extension() : extension(files.getFirst());
                if (writes && extension == null) {
                    // That it is damaged is the likelier cause.
                    var _ = task.each().outline(sources, Engine.named(task.backend()));
                    throw new Refusal(
                            "the kind of the output is not known", new Remedy.Other("give one, as in --extension mkv"));
                }
                List<OutputSpec> outputs = writes && extension != null
                        ? List.of(OutputSpec.of(bench.file("the output", extension)))
                        : List.of();
                List<VariantVal> properties = new ArrayList<>();
                for (var row : bench.run(task.each(), task.backend(), "", sources, outputs)) {
                    Variant object = VariantBuilder.parseJson(row.properties(), false);
                    properties.add(new VariantVal(object.getValue(), object.getMetadata()));
                }
                byte[] picture = outputs.isEmpty()
                        ? null
                        : Files.readAllBytes(outputs.getFirst().location().path());
                return RowFactory.create(picture, properties, null, warnings(bench));
            } catch (IOException | RuntimeException | OutOfMemoryError failure) {
                return RowFactory.create(null, null, Workbench.blame(failure), warnings(bench));
            }
        }
    }

    private static List<String> warnings(Workbench bench) {
        return Stream.concat(bench.diagnostics().stream(), bench.warnings().stream())
                .toList();
    }

    private static @Nullable String extension(byte[] file) {
        String start = new String(file, 0, Math.min(file.length, SIGNATURE_BYTES), ISO_8859_1);
        return SIGNATURES.entrySet().stream()
                .filter(kind -> start.matches("(?s)(" + kind.getValue() + ").*"))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }
}
