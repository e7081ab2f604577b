package dev.pixexpr.conformance.cases;

import dev.pixexpr.image.Frame;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What must come of a scenario. */
public sealed interface Expectation {
    /** Returns how the outcome differs, or nothing if it passes. */
    Optional<String> mismatch(Outcome outcome);

    /**
     * Returns the expectation of just what the reference gave, bit for bit.
     *
     * @param other an outcome whose surplus properties are to count as wrong
     * @throws IllegalArgumentException if the reference gave neither a frame nor a program's error
     */
    static Expectation sameAs(Outcome reference, Outcome other) {
        if (reference instanceof Outcome.ProgramError(Outcome.Stage stage, String message)) {
            return new Failure(stage, message);
        }
        if (!(reference instanceof Outcome.Output(Frame frame))) {
            throw new IllegalArgumentException("nothing can be expected from " + reference.summary());
        }
        return Picture.exactly(frame.planes().stream().map(SampleValues::of).toList(), frame, other);
    }

    /**
     * An error of the program.
     *
     * @param stage when it shows
     * @param why a hint for the reader, not a message to match
     */
    record Failure(Outcome.Stage stage, String why) implements Expectation {
        @Override
        public Optional<String> mismatch(Outcome outcome) {
            if (outcome instanceof Outcome.ProgramError error && error.stage() == stage) {
                return Optional.empty();
            }
            String hint = why.isEmpty() ? "" : " (" + why + ")";
            return Optional.of("expected " + stage.error() + hint + ", got " + outcome.summary());
        }
    }

    /**
     * A frame.
     *
     * @param planes the samples of each plane, row after row, as {@link SampleValues} has them
     * @param properties properties that must be there; others are not looked at
     * @param absent properties that must not be there
     * @param tolerance for samples and for float properties
     */
    record Picture(List<double[]> planes, Map<String, Property> properties, Set<String> absent, Tolerance tolerance)
            implements Expectation {
        /** Expects these samples, the properties of a frame, and none of the others that an outcome has. */
        static Picture exactly(List<double[]> planes, Frame frame, Outcome other) {
            Set<String> absent = new TreeSet<>();
            if (other instanceof Outcome.Output(Frame got)) {
                absent.addAll(got.properties().keySet());
                absent.removeAll(frame.properties().keySet());
            }
            return new Picture(planes, new TreeMap<>(frame.properties()), absent, Tolerance.EXACT);
        }

        @Override
        public Optional<String> mismatch(Outcome outcome) {
            if (!(outcome instanceof Outcome.Output(Frame frame))) {
                return Optional.of("expected a frame, got " + outcome.summary());
            }
            if (frame.planes().size() != planes.size()) {
                return Optional.of("expected " + planes.size() + " planes, got a frame of " + frame.type());
            }
            return IntStream.range(0, planes.size())
                    .boxed()
                    .flatMap(index ->
                            mismatch(planes.get(index), frame.plane(index))
                                    .map(how -> "plane " + index + ": " + how)
                                    .stream())
                    .findFirst()
                    .or(() -> propertyMismatch(frame));
        }

        Optional<String> propertyMismatch(Frame frame) {
            List<String> wrong = new ArrayList<>();
            properties.forEach((name, wanted) -> {
                Property got = frame.properties().get(name);
                if (got == null || !matches(wanted, got)) {
                    String found = got == null ? "none" : CaseWriter.spell(got);
                    wrong.add("property " + name + ": expected " + CaseWriter.spell(wanted) + ", got " + found);
                }
            });
            frame.properties().forEach((name, got) -> {
                if (absent.contains(name)) {
                    wrong.add("property " + name + ": expected none, got " + CaseWriter.spell(got));
                }
            });
            return wrong.stream().findFirst();
        }

        private Optional<String> mismatch(double[] wanted, Plane plane) {
            double[] got = SampleValues.of(plane);
            if (got.length != wanted.length) {
                return Optional.of("expected " + wanted.length + " samples, got a plane of " + plane.type());
            }
            // A file may spell a float with fewer digits than a double needs.
            boolean isFloat = plane.type().sample().isFloat();
            int[] wrong = IntStream.range(0, got.length)
                    .filter(i -> !tolerance.accepts(
                            isFloat && Float.isFinite((float) wanted[i]) ? (float) wanted[i] : wanted[i], got[i]))
                    .toArray();
            if (wrong.length == 0) {
                return Optional.empty();
            }
            int first = wrong[0];
            int width = plane.type().width();
            return Optional.of(wrong.length + " of " + got.length + " samples differ, first at X=" + first % width
                    + ", Y=" + first / width + ": expected " + SampleValues.spell(wanted[first]) + ", got "
                    + SampleValues.spell(got[first]));
        }

        private boolean matches(Property wanted, Property got) {
            if (!(got instanceof Property.Floats(List<Double> numbers))) {
                return wanted.equals(got);
            }
            return switch (wanted) {
                case Property.Floats(List<Double> values) ->
                    values.size() == numbers.size()
                            && IntStream.range(0, values.size())
                                    .allMatch(i -> tolerance.accepts(usual(values.get(i)), usual(numbers.get(i))));
                case Property.Text(String text) ->
                    numbers.size() == 1
                            && !Double.isFinite(numbers.getFirst())
                            && text.equals(SampleValues.spell(usual(numbers.getFirst())));
                case Property.Integers _ -> false;
            };
        }

        /** Properties have just one NaN. */
        private static double usual(double value) {
            return Double.isNaN(value) ? Double.NaN : value;
        }
    }
}
