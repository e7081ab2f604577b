package dev.pixexpr.glsl;

import static dev.pixexpr.glsl.Harness.BACKEND;
import static dev.pixexpr.glsl.Harness.assertMatchesReference;
import static dev.pixexpr.glsl.Harness.program;
import static dev.pixexpr.glsl.Harness.type;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Workers;
import dev.pixexpr.glsl.shader.Binding;
import dev.pixexpr.glsl.shader.FloatPolicy;
import dev.pixexpr.glsl.shader.ShaderPlan;
import dev.pixexpr.glsl.vulkan.VulkanAdapter;
import dev.pixexpr.image.Frame;
import dev.pixexpr.ir.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each thing that a shader does in a way of its own, against the reference. */
class ProgramsTest {
    static Stream<Arguments> programs() {
        return Stream.of(
                example("folding", "GRAYS", "X 2 % X 3 % x 0 * y 0 + ? X 3 % x 0 / 0 y / ? ?"),
                example("arithmetic", "GRAYS", "x y / x sqrt x y x fma min floor x y * max x y - ceil + +"),
                example("maths", "GRAYS", "x sin x y % +"),
                example("boundaries", "GRAY8", "x[-20,3]:m y[2,-9]:c - x y x[]:m +"),
                example("planes and frames", "YUV420P10", "x^0[1,0,-2] y^2[0,1,1] + 2 /"),
                example("scalars", "GRAY16", "x $gain * N + y.Level + x.Missing 0 max +"),
                example("passes", "GRAY8", "x y - 3 / ## buf0[1,0] buf0[0,1] * ## buf1 buf0 +"),
                example("divergent loop", "GRAY8", "1 a! 2 b! x i! #l a@ b@ a! b! i@ 9 - i! i@ l# a@ 100 * i@ +"),
                example(
                        "a value leaves a loop in its own round",
                        "GRAY8",
                        "1 w! #w w@ not end# w@ 1 - w! ^exit^ r! X 2 % done# 1 w# #end x r! #done r@"),
                example("small array", "GRAY8", "a{}^8 x y 8 % a{}! y X 8 % a{}! x 10 % 1 - a{}@ 3 a{}@ +"),
                example("large arrays", "GRAY8", "a{}^256 b{}^40 x y a{}! y X b{}! x a{}@ y a{}@ + 3 b{}@ +"),
                Arguments.of("small array cleared in a loop", clearedInALoop(26)),
                Arguments.of("large array cleared in a loop", clearedInALoop(37)),
                example("a choice of integers that look like floats", "GRAYS", "0 x y > -"),
                example("the last write wins", "GRAY8", "x x 20 % y 8 % @[] y x 20 % y 8 % @[] X 3 % ^exit^ x ?"),
                example("writes of whole words", "GRAYS", "x X 2 / Y 1 - @[] y"),
                example("deep nesting", "GRAY8", nested(100)));
    }

    private static Arguments example(String name, String format, String text) {
        return Arguments.of(name, program(type(format, 26, 6), text));
    }

    private static Program clearedInALoop(int length) {
        return Program.parse("""
                pixexpr-ir 1
                input GRAYS 40x2
                output GRAYS 40x2
                kernel out.0 {
                  %x = column
                  %total = loop %i = 0, %sum = 0.0 {
                    %more = ilt %i, %x
                    yield %more, %sum
                  } do {
                    %kept = array_get ARRAY %i
                    array_clear ARRAY
                    %gone = array_get ARRAY %i
                    %next = iadd %i, 1
                    array_set ARRAY %next, 3.0
                    %half = add %sum, %kept
                    %whole = sub %half, %gone
                    yield %next, %whole
                  }
                  %bits = bits %total
                  store %bits
                }
                """.replace("ARRAY", "array0:" + length));
    }

    /** Conditions inside one another, with a loop in the innermost. */
    private static String nested(int depth) {
        String ins = IntStream.range(0, depth)
                .mapToObj(i -> "x " + 2 * i + " < out" + i + "# ")
                .collect(Collectors.joining());
        String outs = IntStream.range(0, depth)
                .mapToObj(i -> "s@ 1 + s! #out" + (depth - 1 - i) + " ")
                .collect(Collectors.joining());
        return "0 s! " + ins + "#l s@ 7 + s! s@ y 2 / < l# " + outs + "s@";
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    void matchesInBothArithmetics(String name, Program program) {
        for (String arithmetic : List.of("auto", "software")) {
            try (Executable executable = BACKEND.compile(program, Map.of("arithmetic", arithmetic))) {
                assertMatchesReference(executable, program, 1);
                assertMatchesReference(executable, program, 2);
            }
        }
    }

    @Test
    void onlyDeepNestingBecomesAStateMachine() {
        assertThat(glsl(nested(100))).contains("while (state0 >= 0)");
        assertThat(glsl(nested(20))).doesNotContain("state0");
    }

    private static String glsl(String text) {
        return new String(BACKEND.emit(program(type("GRAY8", 8, 8), text), "glsl", Map.of()), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"GRAY8", "GRAY10", "GRAY16", "GRAY32", "GRAYH", "GRAYS", "RGB24", "YUV444PH"})
    void convertsEveryFormatAtAnOddSize(String format) {
        Program program = program(type(format, 43, 7), "x y[1,1] + 0.5 *");
        try (Executable executable = BACKEND.compile(program, Map.of())) {
            assertMatchesReference(executable, program, 0);
        }
    }

    @Test
    void stagesThroughHostMemoryOnADiscreteDevice() {
        VulkanAdapter discrete = Harness.disguised("card", VulkanAdapter.Kind.DISCRETE, 1 << 27, 8);
        Program program = program(type("YUV420P8", 38, 10), "x y - ## x i! #l i@ 50 - i! i@ l# i@ buf0 * N +");
        try (Executable executable = GlslExecutable.create(new ShaderPlan(program), discrete, FloatPolicy.SOFTWARE)) {
            assertMatchesReference(executable, program, 1);
            assertMatchesReference(executable, program, 2);
        }
    }

    @Test
    void redoesAFrameWithSubnormalsInSoftware() {
        FloatPolicy probed = ArithmeticProbe.policy(Harness.adapter());
        FloatPolicy watching = new FloatPolicy(probed.controls(), probed.software(), true);
        Program program = program(type("GRAYS", 64, 16), "x y * x +");
        try (Executable executable = GlslExecutable.create(new ShaderPlan(program), Harness.adapter(), watching)) {
            assertMatchesReference(executable, program, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x i! #l i@ 90 - i! i@ l# x y X 3 % + 0 @[] i@ neg",
                "a{}^1000 x y a{}! x a{}@ y a{}@ +",
            })
    void aPlaneMayTakeManyDispatches(String text) {
        Program program = program(type("GRAY8", 301, 131), text);
        try (Executable executable = BACKEND.compile(program, Map.of())) {
            assertMatchesReference(executable, program, 0);
        }
    }

    @Test
    void planesThatDoNotFitOneBufferGetSeveral() {
        Program program = program(type("GRAYS", 4200, 4200), "x y 2 * +");
        assertThat(new ShaderPlan(program).bindings())
                .filteredOn(binding -> binding.role() == Binding.Role.INPUTS)
                .hasSize(2);
        Frame input = Frame.allocate(program.output());
        input.plane(0).set(4199, 4199, 5);
        input.plane(0).set(0, 2000, 1);
        try (Executable executable = BACKEND.compile(program, Map.of())) {
            Frame output = Harness.run(executable, input);
            assertThat(output.plane(0).get(4199, 4199)).isEqualTo(15);
            assertThat(output.plane(0).get(0, 2000)).isEqualTo(3);
        }
    }

    @Test
    void theThreadsOfAJobShareItsCopying() {
        Program program = program(type("YUV420P16", 602, 502), "x y max");
        Frame input = Harness.noise(program.output(), 1);
        Frame output = Frame.allocate(input.type());
        List<Integer> shares = new ArrayList<>();
        Workers seven = new Workers() {
            @Override
            public int count() {
                return 7;
            }

            @Override
            public void run(int tasks, IntConsumer task) {
                shares.add(tasks);
                IntStream.range(0, tasks).parallel().forEach(task);
            }
        };
        try (Executable executable = Harness.onACard(program)) {
            executable.run(new Job((_, _) -> input, output, 0, Map.of(), seven));
        }
        assertThat(shares).containsExactly(6, 3);
        for (int plane = 0; plane < 3; plane++) {
            assertThat(output.plane(plane).memory().mismatch(input.plane(plane).memory()))
                    .isEqualTo(-1);
        }
    }

    @Test
    void manyThreadsShareAProgram() throws InterruptedException, ExecutionException {
        Program program = program(type("GRAY16", 50, 20), "x i! #l i@ 9000 - i! i@ l# y i@ + $gain *");
        try (Executable executable = BACKEND.compile(program, Map.of());
                ExecutorService threads = Executors.newFixedThreadPool(8)) {
            List<Callable<Object>> frames = IntStream.range(0, 48)
                    .mapToObj(n -> Executors.callable(() -> assertMatchesReference(executable, program, n)))
                    .toList();
            for (Future<Object> frame : threads.invokeAll(frames)) {
                frame.get();
            }
        }
    }
}
