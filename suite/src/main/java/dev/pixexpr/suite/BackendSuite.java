package dev.pixexpr.suite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pixexpr.DeclinedException;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.Request;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.conformance.cases.CaseFileException;
import dev.pixexpr.conformance.cases.GuardedMemory;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.PlaneMemory;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.fuzz.Campaign;
import dev.pixexpr.conformance.fuzz.Coverage;
import dev.pixexpr.conformance.fuzz.Trial;
import dev.pixexpr.conformance.generate.Profile;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.opentest4j.TestAbortedException;

/**
 * Holds a backend to the reference interpreter and to its contract. What it declines is skipped.
 *
 * {@snippet :
 * class TinyTest extends BackendSuite {
 *     @Override
 *     protected Backend backend() {
 *         return new Tiny();
 *     }
 * }
 * }
 */
public abstract class BackendSuite {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** How many programs are drawn, at most, for each that is wanted. */
    private static final int DRAWS = 5;

    private static final FrameType FLOATS = new FrameType(Format.of("GRAYS"), 67, 33);

    /** Is called by JUnit. */
    protected BackendSuite() {}

    /** Returns the backend to test. */
    protected abstract Backend backend();

    /** Returns its options, which no case or random program overrides; by default there are none. */
    protected Map<String, String> options() {
        return Map.of();
    }

    /** Returns how many programs each random test runs: the system property {@code pixexpr.suite.programs}, or 100. */
    protected int programs() {
        return Integer.getInteger("pixexpr.suite.programs", 100);
    }

    /** Returns what picks them: the system property {@code pixexpr.suite.seed}, or 1. */
    protected long seed() {
        return Long.getLong("pixexpr.suite.seed", 1);
    }

    /** Returns whether the backend may decline a program. If not, that fails a test. */
    protected boolean mayDecline() {
        return true;
    }

    @TestFactory
    final Stream<DynamicNode> cases() throws IOException, CaseFileException {
        Runner runner = runner(PlaneMemory.NATIVE);
        return BundledCases.read().entrySet().stream()
                .map(file -> dynamicContainer(
                        file.getKey(),
                        file.getValue().stream()
                                .map(each -> dynamicTest(each.name(), () -> {
                                    Outcome outcome =
                                            assertTimeoutPreemptively(PATIENCE, () -> runner.run(each.scenario()));
                                    if (outcome instanceof Outcome.Declined(String reason)) {
                                        throw declined(reason);
                                    }
                                    each.expected()
                                            .mismatch(outcome)
                                            .ifPresent(how -> fail(
                                                    how + "\n" + each.scenario().describe()));
                                }))));
    }

    @TestFactory
    final Stream<DynamicTest> randomPrograms() {
        Runner runner = runner(PlaneMemory.NATIVE);
        return Stream.of(Profile.values())
                .map(profile -> dynamicTest(profile.toString(), () -> fuzz(List.of(profile), runner::run)));
    }

    @Test
    final void planesOnTheHeap() {
        fuzz(Trial.USUAL_PROFILES, runner(bytes -> MemorySegment.ofArray(new byte[(int) bytes]))::run);
    }

    /** A read or a write past either end of a plane ends the JVM, and with it the test. */
    @TestFactory
    @EnabledOnOs({OS.LINUX, OS.MAC})
    final Stream<DynamicTest> planesNextToAGuardPage() {
        return Stream.of(true, false)
                .map(atEnd -> dynamicTest(
                        atEnd ? "at their end" : "at their start",
                        () -> fuzz(Trial.USUAL_PROFILES, scenario -> {
                            try (GuardedMemory memory = new GuardedMemory(atEnd)) {
                                Outcome outcome = runner(memory).run(scenario);
                                // It is compared after the memory is gone.
                                return outcome instanceof Outcome.Output(List<Frame> frames)
                                        ? new Outcome.Output(frames.stream()
                                                .map(BackendSuite::copy)
                                                .toList())
                                        : outcome;
                            }
                        })));
    }

    @Test
    final void manyThreadsMayRunOneProgram() {
        try (Filter filter = compile(FilterSpec.postfix("x[1,1] 2 *"))) {
            IntStream.range(0, 200).parallel().forEach(level -> {
                Frame input = Frame.allocate(FLOATS);
                input.plane(0).set(1 + level % 60, 1 + level % 30, level);
                assertEquals(2.0 * level, filter.apply(input).plane(0).get(level % 60, level % 30));
            });
        }
    }

    @Test
    final void aLongRunCanBeCancelled() {
        // Each pixel ends within the step limit, but the frame would take hours.
        FilterSpec slow = FilterSpec.postfix("1000000 n! x v! #again v@ 0.5 * X + sqrt v! n@ 1 - dup n! again# v@");
        FrameType large = new FrameType(FLOATS.format(), 2_048, 2_048);
        try (Filter filter = compile(slow, large)) {
            Frame input = Frame.allocate(large);
            // Long enough for the backend to have begun, or the engine would notice in its place.
            long deadline = System.nanoTime() + Duration.ofSeconds(2).toNanos();
            Request request = Request.of(input).withCancellation(() -> System.nanoTime() - deadline > 0);
            assertTimeoutPreemptively(
                    PATIENCE, () -> assertThrows(CancellationException.class, () -> filter.apply(request)));
        }
    }

    private void fuzz(List<Profile> profiles, Function<Scenario, Outcome> tested) {
        var numbers = LongStream.iterate(0, number -> number + 1).iterator();
        Supplier<Trial> trials = () -> Trial.of(seed(), numbers.nextLong(), profiles, Trial.USUAL_SYNTAXES);
        int compared = 0;
        String refusal = "";
        var entrant = new Campaign.Entrant(tested, new Coverage(0));
        try (Campaign campaign = new Campaign(Runner::reference, List.of(entrant), trials, 1, PATIENCE)) {
            for (long drawn = 0; compared < programs() && drawn < (long) DRAWS * programs(); drawn++) {
                Campaign.Result result = campaign.next();
                if (result.comparison().difference().isPresent()) {
                    fail(campaign.reduce(result).report());
                } else if (!(result.comparison().actual() instanceof Outcome.Declined(String reason))) {
                    compared++;
                } else if (mayDecline()) {
                    refusal = reason;
                } else {
                    fail("declined: " + reason + "\n"
                            + result.trial().scenario().describe());
                }
            }
        }
        if (compared == 0) {
            throw declined(refusal);
        }
    }

    private static Frame copy(Frame frame) {
        Frame copy = Frame.allocate(frame.type());
        copy.copyFrom(frame);
        return copy;
    }

    private Filter compile(FilterSpec spec) {
        return compile(spec, FLOATS);
    }

    private Filter compile(FilterSpec spec, FrameType input) {
        try {
            return engine().compile(spec.withInputs(input));
        } catch (DeclinedException e) {
            throw declined(String.valueOf(e.getMessage()));
        }
    }

    private RuntimeException declined(String reason) {
        assertTrue(mayDecline(), "declined: " + reason);
        return new TestAbortedException("declined: " + reason);
    }

    private Runner runner(PlaneMemory memory) {
        return new Runner(engine(), memory, options().keySet());
    }

    private Engine engine() {
        Engine engine = Engine.of(backend());
        for (Map.Entry<String, String> option : options().entrySet()) {
            engine = engine.withOption(option.getKey(), option.getValue());
        }
        return engine;
    }
}
