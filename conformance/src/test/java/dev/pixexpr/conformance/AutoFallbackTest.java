package dev.pixexpr.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.FilterSpec;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code auto} with the real backends. A process settles on its libLLVM once, so each test starts one. */
class AutoFallbackTest {
    private static final String ALLOW = "--enable-native-access=ALL-UNNAMED";
    private static final String SMALL = "small: 7.0 on java, without LLVM";

    @TempDir
    Path folder;

    @Test
    void llvmIsLoadedOnlyForLargeWork() throws Exception {
        assertThat(probe(ALLOW, Map.of())).containsExactly(SMALL, "large: on llvm", "large: on llvm");
    }

    @Test
    void aMissingLibraryIsAFallback() throws Exception {
        Path missing = folder.resolve("missing.so");
        assertFallsBack(probe(ALLOW, Map.of("PIXEXPR_LLVM", missing.toString())), "missing.so");
    }

    @Test
    void aBrokenLibraryIsAFallback() throws Exception {
        Path broken = Files.writeString(folder.resolve("broken.so"), "no library");
        assertFallsBack(probe(ALLOW, Map.of("PIXEXPR_LLVM", broken.toString())), "broken.so");
    }

    @Test
    void deniedNativeAccessIsAFallback() throws Exception {
        assertFallsBack(probe("--illegal-native-access=deny", Map.of()), "--enable-native-access");
    }

    private static void assertFallsBack(List<String> lines, String cause) {
        assertThat(lines).containsExactly(SMALL, lines.get(1), "large: on java", "large: on java");
        assertThat(lines.get(1)).startsWith("warning[fallback]: ").contains(cause);
    }

    private List<String> probe(String flag, Map<String, String> environment) throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        Path errors = folder.resolve("errors.txt");
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                flag,
                "-Dpixexpr.llvm.bundled=" + System.getProperty("pixexpr.llvm.bundled"),
                "--class-path=" + System.getProperty("java.class.path"),
                Probe.class.getName());
        command.environment().putAll(environment);
        Process process = command.redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("it ended").isTrue();
            assertThat(process.exitValue()).as("%s", Files.readString(errors)).isZero();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }

    /** A user's program: one small job, and then two filters for pictures that are worth a JIT. */
    static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) throws IOException {
            Engine engine = Engine.auto()
                    .withWarnings(warning -> System.out.println(warning.report().replace('\n', ' ')));
            Format gray = Format.of("GRAY8");
            Frame input = Frame.allocate(new FrameType(gray, 512, 512));
            try (Filter filter = engine.compile(FilterSpec.postfix("x 7 +").withInputs(input.type()))) {
                double sample = filter.apply(input).plane(0).get(9, 9);
                boolean loaded = Files.readString(Path.of("/proc/self/maps")).contains("libLLVM");
                System.out.println("small: " + sample + " on " + filter.backend() + (loaded ? "" : ", without LLVM"));
            }
            for (String program : List.of("x 1 +", "x 2 +")) {
                FilterSpec large = FilterSpec.postfix(program).withInputs(new FrameType(gray, 32_768, 32_768));
                try (Filter filter = engine.compile(large)) {
                    System.out.println("large: on " + filter.backend());
                }
            }
        }
    }
}
