package dev.pixexpr.conformance.direct;

import dev.pixexpr.Mode;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Runs valid postfix token by token, as the language pages describe it. It shares nothing with the front end, the
 * structuriser or the IR but the transcendental functions, so it checks what the reference interpreter has to trust.
 */
public final class DirectEvaluator {
    private final Scenario scenario;
    private final Frame output;
    private boolean diverged;

    /** Prepares one run. */
    public DirectEvaluator(Scenario scenario) {
        this.scenario = scenario;
        FrameType first = scenario.inputs().getFirst().type();
        Format format = Objects.requireNonNullElse(scenario.spec().format(), first.format());
        output = Frame.allocate(new FrameType(format, first.width(), first.height()));
        output.properties().putAll(scenario.inputs().getFirst().frame().properties());
    }

    /** Runs the scenario. */
    public Outcome run() {
        try {
            List<String> programs = scenario.programs();
            for (int plane = 0; plane < output.planes().size(); plane++) {
                String program = programs.get(Math.min(plane, programs.size() - 1));
                if (scenario.spec().mode() == Mode.FRAME || program.isEmpty()) {
                    copy(plane);
                } else {
                    passes(program, plane);
                }
            }
            if (scenario.spec().mode() == Mode.FRAME) {
                Surroundings place = new Surroundings(scenario, output, 0, output.plane(0), List.of());
                new Machine(tokens(programs.getFirst()), place).run(0, 0);
            }
            return new Outcome.Output(output);
        } catch (Machine.RunError e) {
            return new Outcome.ProgramError(Outcome.Stage.RUN, e.getMessage());
        }
    }

    /** Returns whether two pixels that are next to each other in a row took different jumps. */
    public boolean diverged() {
        return diverged;
    }

    private void copy(int index) {
        List<Plane> planes = scenario.inputs().getFirst().frame().planes();
        Plane source = planes.get(planes.size() == 1 ? 0 : index);
        Plane target = output.plane(index);
        if (source.type().equals(target.type())) {
            target.copyFrom(source);
            return;
        }
        for (int y = 0; y < target.type().height(); y++) {
            for (int x = 0; x < target.type().width(); x++) {
                target.set(x, y, (float) source.get(x, y));
            }
        }
    }

    private void passes(String program, int index) {
        List<String> rest = tokens(program);
        List<Plane> buffers = new ArrayList<>();
        PlaneType type = output.plane(index).type();
        for (int cut = rest.indexOf("##"); cut >= 0; cut = rest.indexOf("##")) {
            Plane buffer = Plane.allocate(new PlaneType(SampleType.FLOAT, type.width(), type.height()));
            pass(rest.subList(0, cut), new Surroundings(scenario, output, index, buffer, buffers));
            buffers.add(buffer);
            rest = rest.subList(cut + 1, rest.size());
        }
        pass(rest, new Surroundings(scenario, output, index, output.plane(index), buffers));
    }

    private void pass(List<String> tokens, Surroundings place) {
        Machine machine = new Machine(tokens, place);
        for (int y = 0; y < place.target.type().height(); y++) {
            long before = 0;
            for (int x = 0; x < place.target.type().width(); x++) {
                long path = machine.run(x, y);
                diverged |= x > 0 && path != before;
                before = path;
            }
        }
    }

    private static List<String> tokens(String program) {
        return Arrays.stream(program.replaceAll(",\\s+", ",").split("\\s+"))
                .filter(token -> !token.isEmpty())
                .toList();
    }
}
