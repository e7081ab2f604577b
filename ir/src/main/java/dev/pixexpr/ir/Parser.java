package dev.pixexpr.ir;

import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the text form that {@link Printer} writes. Values may have any name, and {@code ;} starts a comment. */
final class Parser {
    private static final Map<String, Op> PLAIN_OPS = Stream.<Op[]>of(
                    Basic.values(), Derived.values(), Sort.values(), Access.Position.values(), new Op[] {
                        new Access.Store(), new Access.FrameNumber()
                    })
            .flatMap(Stream::of)
            .collect(Collectors.toMap(Printer::spell, op -> op));

    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})x(\\d{1,9})");
    private static final Pattern SAMPLE = Pattern.compile("([uf])(\\d{1,2})");
    private static final Pattern PLANE =
            Pattern.compile("in(\\d{1,9})\\.(\\d)(?:@(-?\\d{1,9}))?|out\\.(\\d)|buf(\\d{1,9})");
    private static final Pattern ARRAY = Pattern.compile("array(\\d{1,9}):(\\d{1,9})");
    private static final Pattern POSITION = Pattern.compile("(\\d{1,9}):(\\d{1,9})");
    private static final Pattern COUNT = Pattern.compile("\\d{1,9}");
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern FLOAT = Pattern.compile("-?\\d+\\.\\d+(?:[eE][-+]?\\d+)?");
    private static final Pattern STRING = Pattern.compile("\"([^\"]*)\"");
    private static final Pattern NAME = Pattern.compile("%\\w+");

    private final Tokens tokens;
    private final List<FrameType> inputs = new ArrayList<>();
    private final FrameType output;
    private final Map<String, PlaneRef> buffers = new HashMap<>();
    private final Map<String, Value> values = new HashMap<>();
    private int depth;

    private Parser(Tokens tokens) {
        this.tokens = tokens;
        for (String word : Printer.HEADER.split(" ", -1)) {
            tokens.expect(word);
        }
        tokens.endLine();
        while (tokens.accept("input")) {
            inputs.add(frameType());
        }
        tokens.expect("output");
        output = frameType();
    }

    static Program parse(String text) {
        Tokens tokens = new Tokens(text);
        Parser parser;
        List<Kernel> kernels = new ArrayList<>();
        try {
            parser = new Parser(tokens);
            while (!tokens.atEnd()) {
                kernels.add(parser.kernel());
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("line " + tokens.line() + ": " + e.getMessage(), e);
        }
        return new Program(parser.inputs, parser.output, kernels);
    }

    private FrameType frameType() {
        Format format = Format.of(tokens.next());
        Matcher size = tokens.match(SIZE, "a size");
        FrameType type = new FrameType(format, number(size, 1), number(size, 2));
        tokens.endLine();
        return type;
    }

    private Kernel kernel() {
        Builder b = new Builder(tokens.accept("frame") ? null : target());
        values.clear();
        Kernel kernel = b.build(region(b).toArray(Value[]::new));
        tokens.endLine();
        return kernel;
    }

    private @Nullable PlaneRef target() {
        tokens.expect("kernel");
        Matcher name = tokens.match(PLANE, "a plane");
        if (name.group(5) != null) {
            Matcher sample = tokens.match(SAMPLE, "a sample type");
            Matcher size = tokens.match(SIZE, "a size");
            SampleType type = new SampleType(number(sample, 2), sample.group(1).equals("f"));
            buffers.put(
                    name.group(),
                    new PlaneRef.Buffer(number(name, 5), new PlaneType(type, number(size, 1), number(size, 2))));
        }
        return plane(name);
    }

    /** Reads from an opening brace to the closing one, and returns what the region yields. */
    private List<Value> region(Builder b) {
        if (depth++ > Limits.NESTING) {
            throw new IllegalArgumentException("control flow nests more than " + Limits.NESTING + " deep");
        }
        tokens.expect("{");
        tokens.endLine();
        List<Value> results = List.of();
        while (!tokens.peek().equals("}")) {
            if (tokens.accept("yield")) {
                results = operands(b);
                tokens.endLine();
                break;
            }
            inst(b);
            tokens.endLine();
        }
        tokens.expect("}");
        depth--;
        return results;
    }

    private void inst(Builder b) {
        List<String> names = new ArrayList<>();
        if (tokens.peek().startsWith("%")) {
            do {
                names.add(tokens.match(NAME, "a name").group());
            } while (tokens.accept(","));
            tokens.expect("=");
        }
        List<Value> results;
        if (tokens.accept("if")) {
            results = b.ifElse(operand(b), () -> region(b), () -> tokens.accept("else") ? region(b) : List.of());
        } else if (tokens.accept("loop")) {
            results = loop(b);
        } else {
            results = b.emit(op(), operands(b));
        }
        bind(names, results);
    }

    private List<Value> loop(Builder b) {
        List<String> names = new ArrayList<>();
        List<Value> initial = new ArrayList<>();
        if (!tokens.peek().equals("{")) {
            do {
                names.add(tokens.match(NAME, "a name").group());
                tokens.expect("=");
                initial.add(operand(b));
            } while (tokens.accept(","));
        }
        return b.loop(initial, params -> {
            bind(names, params);
            List<Value> head = region(b);
            if (head.isEmpty()) {
                throw new IllegalArgumentException("the head of a loop must yield its condition");
            }
            tokens.expect("do");
            return new Builder.LoopTest(head.getFirst(), head.subList(1, head.size()), () -> region(b));
        });
    }

    private void bind(List<String> names, List<Value> results) {
        if (names.size() != results.size()) {
            throw new IllegalArgumentException(names.size() + " names are given to " + results.size() + " results");
        }
        for (int i = 0; i < names.size(); i++) {
            if (values.put(names.get(i), results.get(i)) != null) {
                throw new IllegalArgumentException(names.get(i) + " is defined twice");
            }
        }
    }

    private Op op() {
        String word = tokens.next();
        return switch (word) {
            case "read" -> new Access.Read(plane(tokens.match(PLANE, "a plane")), oneOf(Boundary.values()));
            case "write" -> new Access.Write(plane(tokens.match(PLANE, "a plane")));
            case "check" -> new Access.Check(string(), site());
            case "parameter" -> new Access.Parameter(string());
            case "property" -> new Access.PropertyValue(number(tokens.match(COUNT, "an input"), 0), string());
            case "has_property" -> new Access.HasProperty(number(tokens.match(COUNT, "an input"), 0), string());
            case "set_property" -> new Access.SetProperty(string(), oneOf(Access.SetProperty.Kind.values()));
            case "array_get" -> new Access.ArrayGet(array());
            case "array_set" -> new Access.ArraySet(array());
            case "array_clear" -> new Access.ArrayClear(array());
            case "array_resize" -> new Access.ArrayResize(array());
            case "array_length" -> new Access.ArrayLength(array());
            default -> known(PLAIN_OPS.get(word), word);
        };
    }

    private List<Value> operands(Builder b) {
        List<Value> operands = new ArrayList<>();
        if (!tokens.atLineEnd()) {
            do {
                operands.add(operand(b));
            } while (tokens.accept(","));
        }
        return operands;
    }

    private Value operand(Builder b) {
        String word = tokens.next();
        return switch (word) {
            case "true", "false" -> b.bool(word.equals("true"));
            case "nan" -> b.f32(Float.NaN);
            case "inf" -> b.f32(Float.POSITIVE_INFINITY);
            case "-inf" -> b.f32(Float.NEGATIVE_INFINITY);
            case String _ when INTEGER.matcher(word).matches() -> b.i32(Integer.parseInt(word));
            case String _ when FLOAT.matcher(word).matches() -> b.f32(Float.parseFloat(word));
            default -> known(values.get(word), word);
        };
    }

    private PlaneRef plane(Matcher name) {
        if (name.group(5) != null) {
            return known(buffers.get(name.group()), name.group());
        }
        boolean isOutput = name.group(4) != null;
        int plane = number(name, isOutput ? 4 : 2);
        int clip = number(name, 1);
        FrameType frame = isOutput ? output : clip < inputs.size() ? inputs.get(clip) : null;
        PlaneType type =
                known(frame == null || plane >= frame.format().planeCount() ? null : frame.plane(plane), name.group());
        return isOutput ? new PlaneRef.Output(plane, type) : new PlaneRef.Input(clip, plane, number(name, 3), type);
    }

    private ArrayRef array() {
        Matcher array = tokens.match(ARRAY, "an array");
        return new ArrayRef(number(array, 1), number(array, 2));
    }

    private Site site() {
        String source = string();
        Matcher position = tokens.match(POSITION, "a line and a column");
        return new Site(source, number(position, 1), number(position, 2));
    }

    private String string() {
        return tokens.match(STRING, "a string").group(1).translateEscapes();
    }

    private <E extends Enum<E>> E oneOf(E[] constants) {
        String word = tokens.next();
        return known(
                Stream.of(constants)
                        .filter(constant -> Printer.word(constant).equals(word))
                        .findFirst()
                        .orElse(null),
                word);
    }

    private static <T> T known(@Nullable T found, String word) {
        if (found == null) {
            throw new IllegalArgumentException("`" + word + "` is unknown");
        }
        return found;
    }

    private static int number(Matcher matcher, int group) {
        return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
    }
}
