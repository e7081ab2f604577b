package dev.pixexpr.conformance.cases;

import dev.pixexpr.Clip;
import dev.pixexpr.CompileException;
import dev.pixexpr.DeclinedException;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Request;
import dev.pixexpr.RunException;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * Runs scenarios on an engine, and holds it to more than its result: it may change no input, and no byte around the
 * rows of a plane.
 */
public final class Runner {
    private static final int PLACES_OF_A_FAULT = 4;

    private final Engine engine;
    private final PlaneMemory memory;

    /** Makes a runner whose planes are in native memory. */
    public Runner(Engine engine) {
        this(engine, PlaneMemory.NATIVE);
    }

    /** Makes a runner whose planes are in that memory. */
    public Runner(Engine engine, PlaneMemory memory) {
        this.engine = engine.withWarnings(_ -> {});
        this.memory = memory;
    }

    /**
     * Compiles and runs a scenario. Any number of threads may call this at once.
     *
     * @throws CancellationException if this thread is interrupted
     */
    public Outcome run(Scenario scenario) {
        try (Filter filter = engine.compile(scenario.spec())) {
            return new Run(scenario).apply(filter);
        } catch (CompileException e) {
            return new Outcome.ProgramError(Outcome.Stage.COMPILE, String.valueOf(e.getMessage()));
        } catch (DeclinedException e) {
            return new Outcome.Declined(String.valueOf(e.getMessage()));
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return new Outcome.Broken(e + " (in " + origin(e) + ")");
        }
    }

    private static String origin(Throwable fault) {
        return Arrays.stream(fault.getStackTrace())
                .filter(place -> !place.getClassName().matches("(java|jdk|sun)\\..*"))
                .limit(PLACES_OF_A_FAULT)
                .map(place -> place.getFileName() + ":" + place.getLineNumber())
                .collect(Collectors.joining(" < "));
    }

    /** The memory of one run. */
    private final class Run {
        private final Scenario scenario;
        private final List<FencedPlane> fenced = new ArrayList<>();
        private final IdentityHashMap<Frame, Frame> copies = new IdentityHashMap<>();

        Run(Scenario scenario) {
            this.scenario = scenario;
        }

        Outcome apply(Filter filter) {
            Frame output =
                    allocate(filter.outputType(), scenario.inputs().getFirst().padding());
            Request request = Request.ofClips(
                            scenario.inputs().stream().map(this::clip).toList())
                    .withFrameNumber(scenario.frameNumber())
                    .withOutput(output);
            Outcome outcome;
            try {
                outcome = new Outcome.Output(filter.apply(request));
            } catch (RunException e) {
                outcome = new Outcome.ProgramError(Outcome.Stage.RUN, String.valueOf(e.getMessage()));
            }
            if (!fenced.stream().allMatch(FencedPlane::isIntact)) {
                return new Outcome.Broken("memory outside the rows of a plane was written");
            }
            if (!copies.entrySet().stream().allMatch(copy -> isSame(copy.getKey(), copy.getValue()))) {
                return new Outcome.Broken("an input was changed");
            }
            return outcome;
        }

        private Clip clip(Input input) {
            return new Clip() {
                @Override
                public long length() {
                    return Long.MAX_VALUE;
                }

                @Override
                public Frame frame(long number) {
                    Frame original = input.at((int) (number - scenario.frameNumber()));
                    return copies.computeIfAbsent(original, _ -> copy(original, input.padding()));
                }
            };
        }

        private Frame copy(Frame original, int padding) {
            Frame copy = allocate(original.type(), padding);
            for (int index = 0; index < copy.planes().size(); index++) {
                copy.plane(index).copyFrom(original.plane(index));
            }
            copy.properties().putAll(original.properties());
            return copy;
        }

        private Frame allocate(FrameType type, int padding) {
            List<Plane> planes = new ArrayList<>();
            for (int index = 0; index < type.format().planeCount(); index++) {
                fenced.add(new FencedPlane(type.plane(index), padding, memory));
                planes.add(fenced.getLast().plane());
            }
            return Frame.wrap(type, planes);
        }

        private static boolean isSame(Frame first, Frame second) {
            for (int index = 0; index < first.planes().size(); index++) {
                for (int y = 0; y < first.plane(index).type().height(); y++) {
                    if (first.plane(index).row(y).mismatch(second.plane(index).row(y)) >= 0) {
                        return false;
                    }
                }
            }
            return first.properties().equals(second.properties());
        }
    }
}
