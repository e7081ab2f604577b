package dev.pixexpr.spark;

import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Pipeline;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** The function, from Java and from SQL. */
class FunctionTest extends SparkFixture {
    private static final String PROGRAM = "x[1,0] x + 2 / 9 +";
    private static final FrameType ANY = new FrameType(Format.of("GRAY8"), 1, 1);

    /** Two frames of one sample each, which are 97 and 98. */
    private static final String CLIP =
            "X'" + HexFormat.of().formatHex("YUV4MPEG2 W1 H1 F25:1 Ip A0:0 Cmono\nFRAME\naFRAME\nb".getBytes(US_ASCII))
                    + "'";

    private Dataset<Row> files() {
        Dataset<Row> files = spark().read()
                .format("binaryFile")
                .option("recursiveFileLookup", true)
                .load(folder + "/in");
        files.createOrReplaceTempView("files");
        return files;
    }

    /** Takes rows of a path and a result. */
    private static Map<String, String> pictures(Dataset<Row> results) {
        return results.toDF("path", "r").where("r.error IS NULL").select("path", "r.picture").collectAsList().stream()
                .collect(Collectors.toMap(
                        row -> row.getString(0).replaceFirst(".*/in/", ""), row -> digest(row.getAs(1))));
    }

    private static Row one(String select) {
        return spark().sql("SELECT " + select).head();
    }

    @Test
    void eachRowGetsTheBytesOfTheFolderCommand() throws IOException {
        pictures("in", 6);
        Files.writeString(folder.resolve("in/damaged.png"), "\u0089PNG");
        assertThat(folderCommand("-i ~/in -o ~/expected/", PROGRAM).err()).contains("6 done, 1 failed");
        Map<String, String> expected = tree("expected");

        PictureFunction function = PictureFunction.of(FilterSpec.postfix(PROGRAM));
        assertThat(pictures(files().select(col("path"), function.apply(col("content")))))
                .isEqualTo(expected);
        function.register(spark(), "soften");
        assertThat(pictures(spark().sql("SELECT path, soften(content) FROM files")))
                .isEqualTo(expected);
        assertThat(pictures(spark().sql("SELECT path, pixexpr.run('" + PROGRAM + "', content) FROM files")))
                .isEqualTo(expected);
    }

    @Test
    void aPipelineTakesSeveralColumnsAndReachesFurtherBands() throws IOException {
        pictures("in", 1);
        // Gray with a further band.
        var _ = folderCommand(
                "-i ~/in -o a=~/in/bands/ -o b=band:~/in/bands/ --extension tif",
                "--- a: output\nx\n--- b: output\nX Y *");
        var _ = folderCommand("-i ~/in -i ~/in/** -o ~/expected/ --extension tif", "x 2 / round y[1,0] 4 / +");
        Pipeline pipeline = Pipeline.of(ANY, ANY)
                .then("half", FilterSpec.postfix("x 2 / round"), "x")
                .then("sum", FilterSpec.postfix("x y[1,0] 4 / +"), "half", "y");
        PictureFunction function = PictureFunction.of(pipeline, "--extension", "tif");
        Map<String, String> pictures =
                pictures(files().select(col("path"), function.apply(col("content"), col("content"))));
        assertThat(pictures)
                .isEqualTo(Map.of(
                        "0.png", tree("expected").get("0.tif"),
                        "bands/0.tif", tree("expected").get("bands/0.tif")));
        assertThatThrownBy(() -> function.apply(col("content"))).hasMessage("the pipeline takes 2 inputs, not 1");
    }

    @Test
    void propertiesHaveTheirTypesForEachFrame() {
        Row row = one("r.picture, size(r.properties), r.properties[1]:PlaneStatsMax::int, r.properties[0]:Note::string"
                + " FROM (SELECT pixexpr.measure(array('--infix', '-e', 'RESULT = $x + $y', '--stats', '--prop',"
                + " 'x.Note=hello'), " + CLIP + ", " + CLIP + ") r)");
        assertThat(row.mkString(" ")).isEqualTo("null 2 196 hello");
    }

    @Test
    void aRowThatFailsHasItsError() {
        PictureFunction.of(FilterSpec.postfix("x")).withoutPictures().register(spark(), "measure_it");
        Row row = one("measure_it(X'ffd8ffe0').error, measure_it(CAST(NULL AS BINARY)).error, pixexpr.run('x^2', "
                + CLIP + ").error, pixexpr.run(array('-e', 'x', '--extension', 'jpg'), " + CLIP + ").error");
        assertThat(row.getString(0)).startsWith("cannot read the input: ");
        assertThat(row.getString(1)).isEqualTo("an input is null");
        assertThat(row.getString(2)).contains("error", "x^2");
        assertThat(row.getString(3)).contains("--frames");
    }

    @Test
    void aMistakeInTheCallFailsAtOnce() {
        FilterSpec spec = FilterSpec.postfix("x");
        Map.of(
                        List.of("--quality", "0"), "1 to 100",
                        List.of("--what"), "Unknown option",
                        List.of("--format", "GRAY8"), "for the filter itself",
                        List.of("-o", "out/"), "for files")
                .forEach((options, words) -> assertThatThrownBy(
                                () -> PictureFunction.of(spec, options.toArray(String[]::new))
                                        .apply(lit(new byte[0])))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(words));
        assertThatThrownBy(() -> one("pixexpr.run('x', 'a.png')")).hasMessageContaining("the bytes of a file");
        assertThatThrownBy(() -> one("pixexpr.run(array('-f', 'a.expr'), " + CLIP + ")"))
                .hasMessageContaining("--file is for files");
    }

    @Test
    void anExecutorCompilesOnceForAllItsTasks() throws IOException {
        for (int index = 0; index < 8; index++) {
            picture("in/" + index + ".png", 20, 12, TYPE_BYTE_GRAY);
        }
        PictureFunction function = PictureFunction.of(FilterSpec.postfix(PROGRAM), "--backend", "counting");
        assertThat(pictures(files().repartition(4).select(col("path"), function.apply(col("content")))))
                .hasSize(8);
        assertThat(CountingBackend.COMPILED).hasValue(1);
    }
}
