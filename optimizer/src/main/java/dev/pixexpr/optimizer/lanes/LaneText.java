package dev.pixexpr.optimizer.lanes;

import dev.pixexpr.image.Boundary;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.Parser;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The text form of lane code. It is that of the IR, with the lanes and the planes before each kernel. In a list of
 * numbers, {@code 3..0} stands for {@code 3 2 1 0}.
 *
 * <pre>
 * lanes 16
 * plane in0.0 u8 64x8
 * plane out.0 u8 64x8
 * kernel out.0 {
 *   ...
 *   %5 = load in0.0 i8_vector [0..15] %4
 * </pre>
 */
final class LaneText extends Parser {
    private static final Pattern RUN = Pattern.compile("(\\[?)(-?\\d{1,9})(?:\\.\\.(-?\\d{1,9}))?(]?)");
    private static final int MAX_LANES = 4_096;

    private LaneText(String text) {
        super(text);
    }

    static String print(LaneCode code) {
        Set<PlaneRef> planes = new LinkedHashSet<>(code.planes());
        if (code.kernel().kind() instanceof Kernel.Filling filling) {
            planes.add(filling.target());
        }
        StringBuilder text = new StringBuilder("lanes " + code.lanes() + "\n");
        planes.forEach(plane -> text.append("plane " + plane + " " + plane.type() + "\n"));
        return text.append(code.kernel()).toString();
    }

    static String spell(LaneOp op) {
        return switch (op) {
            case LaneOp.Band(boolean end, int height) -> (end ? "end_row " : "first_row ") + height;
            case LaneOp.Splat(Type type) -> "splat " + type;
            case LaneOp.Ramp(var values, Type type) -> "ramp " + type + " " + list(values);
            case LaneOp.Shuffle(var lanes) -> "shuffle " + list(lanes);
            case LaneOp.Any() -> "any";
            case LaneOp.FirstLane() -> "first_lane";
            case LaneOp.Resize(Type type, boolean signed, boolean fit) ->
                "resize " + type + (signed ? " signed" : "") + (fit ? " fit" : "");
            case LaneOp.Unsigned unsigned -> "unsigned " + word(unsigned);
            case LaneOp.Convert convert -> "convert " + word(convert);
            case LaneOp.Row(var plane) -> "row_start " + plane;
            case LaneOp.Pitch(var plane) -> "pitch " + plane;
            case LaneOp.Advance(var plane) -> "advance " + plane;
            case LaneOp.Window(var plane, var boundary, int length) ->
                "window " + plane + " " + word(boundary) + " " + length;
            case LaneOp.Load(var plane, var offsets, Type type) -> "load " + plane + " " + type + " " + list(offsets);
            case LaneOp.Gather(var plane, Type type, boolean changing) ->
                "gather " + plane + " " + type + (changing ? " changing" : "");
            case LaneOp.GatherPair(var plane) -> "gather_pair " + plane;
            case LaneOp.LookUp(var plane, Type type) -> "look_up " + plane + " " + type;
            case LaneOp.Permute(var plane, Type type, int usual) -> "permute " + plane + " " + type + " " + usual;
            case LaneOp.GatherWords(var plane) -> "gather_words " + plane;
            case LaneOp.PrefetchBelow(var plane, int lane, int rows) ->
                "prefetch_below " + plane + " " + lane + " " + rows;
            case LaneOp.Prefetch(var plane, var way, int bytes) -> "prefetch " + plane + " " + word(way) + " " + bytes;
            case LaneOp.Stream(var plane) -> "stream " + plane;
            case LaneOp.Put(var plane) -> "put " + plane;
            case LaneOp.Scatter(var plane) -> "scatter " + plane;
            case LaneOp.GetElement(var array, Type type) -> "get_element " + array + " " + type;
            case LaneOp.SetElement(var array) -> "set_element " + array;
            case LaneOp.Fail(var check) -> "fail " + check.spelling();
            case LaneOp.Poll() -> "poll";
        };
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String list(List<Integer> numbers) {
        StringJoiner text = new StringJoiner(" ", "[", "]");
        int first = 0;
        while (first < numbers.size()) {
            int last = first;
            int step = first + 1 < numbers.size() && numbers.get(first + 1) < numbers.get(first) ? -1 : 1;
            while (last + 1 < numbers.size() && numbers.get(last + 1) == numbers.get(last) + step) {
                last++;
            }
            text.add(numbers.get(first) + (last > first ? ".." + numbers.get(last) : ""));
            first = last + 1;
        }
        return text.toString();
    }

    static List<LaneCode> parse(String text) {
        LaneText parser = new LaneText(text);
        return parser.placingErrors(parser::kernels);
    }

    private List<LaneCode> kernels() {
        List<LaneCode> kernels = new ArrayList<>();
        while (!tokens.atEnd()) {
            tokens.expect("lanes");
            int lanes = count("the number of lanes");
            tokens.endLine();
            while (tokens.accept("plane")) {
                declarePlane();
                tokens.endLine();
            }
            kernels.add(new LaneCode(kernel(), lanes));
        }
        return kernels;
    }

    @Override
    protected Op op(String word) {
        return switch (word) {
            case "first_row", "end_row" -> new LaneOp.Band(word.equals("end_row"), count("a height"));
            case "splat" -> new LaneOp.Splat(type());
            case "ramp" -> {
                Type type = type();
                yield new LaneOp.Ramp(numbers(), type);
            }
            case "shuffle" -> new LaneOp.Shuffle(numbers());
            case "any" -> new LaneOp.Any();
            case "first_lane" -> new LaneOp.FirstLane();
            case "resize" -> new LaneOp.Resize(type(), tokens.accept("signed"), tokens.accept("fit"));
            case "unsigned" -> oneOf(LaneOp.Unsigned.values());
            case "convert" -> oneOf(LaneOp.Convert.values());
            case "row_start" -> new LaneOp.Row(plane());
            case "pitch" -> new LaneOp.Pitch(plane());
            case "advance" -> new LaneOp.Advance(plane());
            case "window" -> new LaneOp.Window(plane(), oneOf(Boundary.values()), count("a length"));
            case "load" -> {
                PlaneRef plane = plane();
                Type type = type();
                yield new LaneOp.Load(plane, numbers(), type);
            }
            case "gather" -> new LaneOp.Gather(plane(), type(), tokens.accept("changing"));
            case "gather_pair" -> new LaneOp.GatherPair(plane());
            case "look_up" -> new LaneOp.LookUp(plane(), type());
            case "permute" -> new LaneOp.Permute(plane(), type(), count("entries"));
            case "gather_words" -> new LaneOp.GatherWords(plane());
            case "prefetch_below" -> new LaneOp.PrefetchBelow(plane(), count("a lane"), count("rows"));
            case "prefetch" -> new LaneOp.Prefetch(plane(), oneOf(LaneOp.Prefetch.Way.values()), count("bytes"));
            case "stream" -> new LaneOp.Stream(plane());
            case "put" -> new LaneOp.Put(plane());
            case "scatter" -> new LaneOp.Scatter(plane());
            case "get_element" -> new LaneOp.GetElement(array(), type());
            case "set_element" -> new LaneOp.SetElement(array());
            case "fail" -> {
                tokens.expect("check");
                yield new LaneOp.Fail((Access.Check) super.op("check"));
            }
            case "poll" -> new LaneOp.Poll();
            default -> super.op(word);
        };
    }

    private Type type() {
        return oneOf(Type.values());
    }

    private List<Integer> numbers() {
        List<Integer> numbers = new ArrayList<>();
        Matcher run;
        do {
            run = tokens.match(RUN, "a list of numbers");
            int first = Integer.parseInt(run.group(2));
            int last = run.group(3) == null ? first : Integer.parseInt(run.group(3));
            if (run.group(1).isEmpty() == numbers.isEmpty() || numbers.size() + Math.abs(last - first) >= MAX_LANES) {
                throw new IllegalArgumentException("a list stands in brackets and has up to " + MAX_LANES + " numbers");
            }
            IntStream.rangeClosed(0, Math.abs(last - first))
                    .forEach(i -> numbers.add(last < first ? first - i : first + i));
        } while (run.group(4).isEmpty());
        return List.copyOf(numbers);
    }
}
