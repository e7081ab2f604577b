package dev.pixexpr.conformance.direct;

import dev.pixexpr.Mode;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.Property;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens that reach outside the stack: pictures, sizes, properties and parameters. */
final class Surroundings {
    private static final String CLIP = "([a-z]|src\\d+)";
    private static final Pattern READ = Pattern.compile(
            "([a-z]|src\\d+|buf\\d+)(?:\\^(\\d+))?(\\[(?:(-?\\d+),(-?\\d+)(?:,(-?\\d+))?)?])?(?::([cmb]))?");
    private static final Pattern WRITE = Pattern.compile("@\\[](?:\\^(\\d+))?");
    private static final Pattern SIZE = Pattern.compile("(?:" + CLIP + ":)?(width|height)(?:\\^(\\d+))?");
    private static final Pattern GET = Pattern.compile(CLIP + "\\.(\\w+)(\\??)");
    private static final Pattern SET = Pattern.compile("(\\w+)\\$(\\w*)");
    private static final Pattern OF_FORMAT =
            Pattern.compile("(range_m..|plane_m..|mask_max|neutral|range_size)(?:_" + CLIP + ")?");

    final Plane target;

    private final Scenario scenario;
    private final Frame output;
    private final int planeIndex;
    private final List<Plane> buffers;

    /** What the program has written to each property; nothing where it has deleted it. */
    private final Map<String, Optional<Float>> shadows = new HashMap<>();

    private int x;
    private int y;

    Surroundings(Scenario scenario, Frame output, int planeIndex, Plane target, List<Plane> buffers) {
        this.scenario = scenario;
        this.output = output;
        this.planeIndex = planeIndex;
        this.target = target;
        this.buffers = buffers;
    }

    void moveTo(int column, int row) {
        x = column;
        y = row;
    }

    long maxSteps() {
        Integer given = scenario.spec().maxSteps();
        return given != null ? given : isFrameMode() ? 1 << 24 : 1 << 20;
    }

    Consumer<Machine> meaning(String token) {
        for (Pattern pattern : List.of(READ, WRITE, SIZE, GET, SET, OF_FORMAT)) {
            Matcher parts = pattern.matcher(token);
            if (parts.matches()) {
                return pattern == WRITE
                        ? machine -> write(parts.group(1), machine.pop(3))
                        : pattern == SET
                                ? machine -> set(parts.group(1), parts.group(2), machine)
                                : machine -> machine.push(value(parts, machine));
            }
        }
        return machine -> machine.push(
                switch (token) {
                    case "X" -> (float) x;
                    case "Y" -> (float) y;
                    case "N" -> (float) scenario.frameNumber();
                    default -> scenario.spec().parameters().get(token.substring(1));
                });
    }

    private float value(Matcher parts, Machine machine) {
        if (parts.pattern() == READ) {
            return read(parts, machine);
        } else if (parts.pattern() == SIZE) {
            Frame frame = parts.group(1) == null ? output : frame(parts.group(1), 0);
            PlaneType type = frame.plane(number(parts.group(3), planeIndex)).type();
            return (float) (parts.group(2).equals("width") ? type.width() : type.height());
        } else if (parts.pattern() == GET) {
            Optional<Float> found = get(parts.group(1), parts.group(2));
            return parts.group(3).isEmpty() ? found.orElse(Float.NaN) : found.isPresent() ? 1 : 0;
        }
        return ofFormat(parts.group(1), parts.group(2) == null ? "x" : parts.group(2));
    }

    private float read(Matcher parts, Machine machine) {
        String name = parts.group(1);
        List<Plane> planes = name.startsWith("buf")
                ? List.of(buffers.get(Integer.parseInt(name.substring(3))))
                : frame(name, number(parts.group(6), 0)).planes();
        Plane plane = planes.get(number(parts.group(2), planes.size() == 1 ? 0 : planeIndex));
        int width = plane.type().width();
        int height = plane.type().height();
        boolean absolute = "[]".equals(parts.group(3));
        String suffix = parts.group(7) != null ? parts.group(7) : absolute && !isFrameMode() ? "c" : "b";
        boolean mirror = suffix.equals("b") ? scenario.spec().boundary() == Boundary.MIRROR : suffix.equals("m");
        long row = absolute
                ? Operations.nearest(machine.pop())
                : (long) y * height / target.type().height() + number(parts.group(5), 0);
        long column = absolute
                ? Operations.nearest(machine.pop())
                : (long) x * width / target.type().width() + number(parts.group(4), 0);
        return (float) plane.get(inside(column, width, mirror), inside(row, height, mirror));
    }

    private static int inside(long position, int size, boolean mirror) {
        int phase = Math.floorMod(position, 2 * size);
        return !mirror ? Math.clamp(position, 0, size - 1) : phase < size ? phase : 2 * size - 1 - phase;
    }

    private void write(String planeNumber, float[] operands) {
        Plane plane = isFrameMode() ? output.plane(Integer.parseInt(planeNumber)) : target;
        int column = isFrameMode() ? Operations.nearest(operands[1]) : (int) operands[1];
        int row = isFrameMode() ? Operations.nearest(operands[2]) : (int) operands[2];
        if (column >= 0
                && row >= 0
                && column < plane.type().width()
                && row < plane.type().height()) {
            plane.set(column, row, operands[0]);
        }
    }

    private Optional<Float> get(String clip, String name) {
        if (input(clip) == 0 && shadows.containsKey(name)) {
            return shadows.get(name);
        }
        return Optional.ofNullable(frame(clip, 0).properties().get(name)).map(Property::asFloat);
    }

    private void set(String name, String kind, Machine machine) {
        if (kind.equals("d")) {
            shadows.put(name, Optional.empty());
            output.properties().remove(name);
            return;
        }
        float value = machine.pop();
        Property before = frame("x", 0).properties().get(name);
        boolean keeps =
                kind.startsWith("a") && (before instanceof Property.Integers || before instanceof Property.Floats);
        boolean integer = keeps ? before instanceof Property.Integers : kind.endsWith("i");
        long whole = Math.abs(value) < 0x1p62
                ? new BigDecimal(value).setScale(0, RoundingMode.HALF_UP).longValue()
                : (long) value;
        shadows.put(name, Optional.of(value));
        output.properties().put(name, integer ? Property.of(whole) : Property.of((double) value));
    }

    private float ofFormat(String name, String clip) {
        Format format = frame(clip, 0).type().format();
        boolean chroma = format.family() == ColorFamily.YUV && planeIndex > 0;
        if (format.sample().isFloat()) {
            float shift = chroma ? 0.5f : 0;
            return switch (name) {
                case "range_min", "plane_min" -> 0 - shift;
                case "range_max", "plane_max" -> 1 - shift;
                case "neutral" -> 0;
                default -> 1;
            };
        }
        Property range = frame(clip, 0).properties().get("_ColorRange");
        float stated = range == null ? Float.NaN : range.asFloat();
        boolean full = stated == 0 || (stated != 1 && format.family() == ColorFamily.RGB);
        double size = Math.scalb(1.0, format.sample().bits());
        return (float)
                switch (name) {
                    case "range_min" -> 0;
                    case "plane_min" -> full ? 0 : size / 16;
                    case "plane_max" -> full ? size - 1 : size / 256 * (chroma ? 240 : 235);
                    case "neutral" -> size / 2;
                    case "range_size" -> size;
                    default -> size - 1;
                };
    }

    private Frame frame(String clip, int offset) {
        return scenario.inputs().get(input(clip)).at((int) Math.max(offset, -scenario.frameNumber()));
    }

    private static int input(String clip) {
        return clip.startsWith("src")
                ? Integer.parseInt(clip.substring(3))
                : "xyzabcdefghijklmnopqrstuvw".indexOf(clip);
    }

    private static int number(String digits, int usual) {
        return digits == null ? usual : Integer.parseInt(digits);
    }

    private boolean isFrameMode() {
        return scenario.spec().mode() == Mode.FRAME;
    }
}
