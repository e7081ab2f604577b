package dev.pixexpr.conformance.cases;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.Syntax;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Property;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes what {@link CaseReader} reads. A field that has its default is left out. */
public final class CaseWriter {
    private CaseWriter() {}

    /** Returns a case as one line, without the line's end. */
    public static String write(Case written) {
        JsonObject line = new JsonObject();
        line.addProperty("name", written.name());
        scenario(written.scenario(), line);
        expectation(written.expected(), line);
        return line.toString();
    }

    static String spell(Property property) {
        return property(property).toString();
    }

    private static void scenario(Scenario scenario, JsonObject line) {
        line.add("expr", array(scenario.programs().stream().map(JsonPrimitive::new)));
        FilterSpec spec = scenario.spec();
        addUnless(line, "syntax", spec.syntax(), Syntax.POSTFIX);
        addUnless(line, "mode", spec.mode(), Mode.PIXEL);
        addUnless(line, "boundary", spec.boundary(), Boundary.CLAMP);
        if (scenario.frameNumber() != 0) {
            line.addProperty("n", scenario.frameNumber());
        }
        if (spec.maxSteps() != null) {
            line.addProperty("max_steps", spec.maxSteps());
        }
        addUnlessEmpty(line, "params", object(spec.parameters(), value -> sample(value.doubleValue())));
        line.add("inputs", array(scenario.inputs().stream().map(CaseWriter::input)));
        Format format = spec.format();
        if (format != null) {
            line.addProperty("format", format.toString());
        }
    }

    private static JsonObject input(Input input) {
        JsonObject json = new JsonObject();
        json.addProperty("format", input.type().format().toString());
        json.addProperty("width", input.type().width());
        json.addProperty("height", input.type().height());
        if (input.padding() != 0) {
            json.addProperty("stride", input.type().width() + input.padding());
        }
        json.add("planes", planes(input.frame()));
        addUnlessEmpty(json, "props", object(input.frame().properties(), CaseWriter::property));
        addUnlessEmpty(json, "frames", object(input.neighbours(), CaseWriter::planes));
        return json;
    }

    private static void expectation(Expectation expected, JsonObject line) {
        JsonObject expect = new JsonObject();
        line.add("expect", expect);
        switch (expected) {
            case Expectation.Failure(Outcome.Stage stage, String why) -> {
                expect.addProperty("error", Field.word(stage));
                expect.addProperty("why", why);
            }
            case Expectation.Picture picture -> {
                expect.add("planes", array(picture.planes().stream().map(CaseWriter::samples)));
                JsonObject properties = object(picture.properties(), CaseWriter::property);
                picture.absent().forEach(name -> properties.add(name, JsonNull.INSTANCE));
                addUnlessEmpty(expect, "props", properties);
                Tolerance tolerance = picture.tolerance();
                if (tolerance.absolute() != 0 || tolerance.relative() != 0) {
                    Map<String, Double> bounds = Map.of("abs", tolerance.absolute(), "rel", tolerance.relative());
                    line.add("tolerance", object(bounds, CaseWriter::sample));
                }
                if (tolerance.exact()) {
                    line.addProperty("exact", true);
                }
            }
        }
    }

    private static JsonArray planes(Frame frame) {
        return array(frame.planes().stream().map(plane -> samples(SampleValues.of(plane))));
    }

    private static JsonArray samples(double[] values) {
        return array(Arrays.stream(values).mapToObj(CaseWriter::sample));
    }

    private static JsonElement sample(double value) {
        String text = SampleValues.spell(value);
        return Double.isFinite(value) ? JsonParser.parseString(text) : new JsonPrimitive(text);
    }

    /** A float that is not finite stays in a list, where it cannot be taken for a string. */
    private static JsonElement property(Property property) {
        JsonArray values = switch (property) {
            case Property.Integers(List<Long> numbers) -> array(numbers.stream().map(JsonPrimitive::new));
            case Property.Floats(List<Double> numbers) ->
                array(numbers.stream().map(n -> Double.isFinite(n) ? new JsonPrimitive(n) : sample(n)));
            case Property.Text(String text) -> array(Stream.of(new JsonPrimitive(text)));
        };
        boolean bare = values.size() == 1
                && (property instanceof Property.Text
                        || values.get(0).getAsJsonPrimitive().isNumber());
        return bare ? values.get(0) : values;
    }

    private static JsonArray array(Stream<? extends JsonElement> elements) {
        JsonArray array = new JsonArray();
        elements.forEach(array::add);
        return array;
    }

    private static <K, V> JsonObject object(Map<K, V> members, Function<V, JsonElement> convert) {
        JsonObject object = new JsonObject();
        new TreeMap<>(members).forEach((key, value) -> object.add(String.valueOf(key), convert.apply(value)));
        return object;
    }

    private static <E extends Enum<E>> void addUnless(JsonObject parent, String name, E value, E usual) {
        if (value != usual) {
            parent.addProperty(name, Field.word(value));
        }
    }

    private static void addUnlessEmpty(JsonObject parent, String name, JsonObject members) {
        if (!members.isEmpty()) {
            parent.add(name, members);
        }
    }
}
