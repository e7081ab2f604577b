package dev.pixexpr.conformance.parsers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import dev.pixexpr.CompileException;
import dev.pixexpr.Engine;
import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.Scenarios;
import dev.pixexpr.conformance.cases.Case;
import dev.pixexpr.conformance.cases.CaseFileException;
import dev.pixexpr.conformance.cases.CaseReader;
import dev.pixexpr.conformance.cases.Outcome;
import dev.pixexpr.conformance.cases.Runner;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.cases.Step;
import dev.pixexpr.conformance.fuzz.Trial;
import dev.pixexpr.media.raw.Y4mInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingSupplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Damaged input gives a result or a clear error: never another exception, a hang or a flood of memory. The system
 * properties {@code pixexpr.mutants} and {@code pixexpr.seed} make a longer or another run.
 */
class ParsersTest {
    private static final Path ROOT = Path.of(System.getProperty("pixexpr.root"));
    private static final int MUTANTS = Integer.getInteger("pixexpr.mutants", 1_200);
    private static final long SEED = Long.getLong("pixexpr.seed", 1);
    private static final Duration MAX_TIME = Duration.ofSeconds(60);

    /** All that is allocated, garbage included. Macros may do 60 million steps before they are refused. */
    private static final long MAX_BYTES = 8L << 30;

    /** A valid mutant may ask for a huge stage or frame, which is then not computed. */
    private static final double MAX_WORK = 3e4;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @TempDir
    Path folder;

    private final Random random = new Random(SEED);

    /** The case files have what the generator does not write, such as overloads and comments. */
    @ParameterizedTest
    @ValueSource(strings = {"POSTFIX", "INFIX", "IR"})
    void programs(Syntax syntax) throws IOException, CaseFileException {
        Stream<Scenario> drawn = LongStream.range(0, 100)
                .mapToObj(number -> Trial.of(SEED, number, Trial.USUAL_PROFILES, List.of(syntax))
                        .scenario());
        survive(Stream.concat(
                        drawn,
                        written().filter(each -> each.steps().getFirst().spec().syntax() == syntax))
                .toList());
    }

    @Test
    void thePreprocessor() throws IOException, CaseFileException {
        survive(written()
                .filter(each ->
                        each.programs().stream().anyMatch(text -> text.matches("(?s).*@(define|if|requires).*")))
                .toList());
    }

    @Test
    void y4m() {
        List<String> valid = List.of(
                "YUV4MPEG2 W4 H2 F25:1 Ip A1:1 C420jpeg XCOLORRANGE=FULL\nFRAME\n0123456789ab"
                        + "FRAME Ip\nba9876543210",
                "YUV4MPEG2 W3 H1 F30000:1001 It A0:0 Cmono16 XLENGTH=1\nFRAME\n\0\1\2\3\4\5",
                "YUV4MPEG2 H1 W2 C444alpha XYSCSS=444\nFRAME\n01234567",
                "YUV4MPEG2 W2 H2 F1:1 Im C422p10\nFRAME Itpp\n\1\0\2\0\3\0\4\0\5\0\6\0\7\0\1\1");
        int read = 0;
        for (int round = 0; round < MUTANTS; round++) {
            String mutant = Mutator.mutate(valid.get(random.nextInt(valid.size())), random);
            boolean seekable = random.nextBoolean();
            read += capped(() -> reads(mutant.getBytes(ISO_8859_1), seekable), () -> mutant) ? 1 : 0;
        }
        assertThat(100 * read / MUTANTS).as("the share that is still valid").isBetween(3, 70);
    }

    private boolean reads(byte[] bytes, boolean seekable) throws IOException {
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("mutant.y4m"), bytes));
                ReadableByteChannel pipe = Channels.newChannel(new ByteArrayInputStream(bytes));
                Y4mInput input = seekable ? new Y4mInput(file, file, _ -> {}) : new Y4mInput(pipe, null, _ -> {})) {
            // A pipe cannot tell that a huge frame is not coming.
            boolean affordable = seekable || input.header().pictureBytes() < MAX_WORK;
            long number = 0;
            while (affordable && input.read(number, null) != null) {
                assertThat(++number * input.header().pictureBytes()).isLessThan(bytes.length);
            }
            return true;
        } catch (IOException e) {
            assertThat(e.getMessage()).isNotBlank().doesNotContain("Exception");
            return false;
        }
    }

    private static Stream<Scenario> written() throws IOException, CaseFileException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(ROOT.resolve("cases"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList()) {
                cases.addAll(CaseReader.read(file));
            }
        }
        return cases.stream()
                .map(Case::scenario)
                .filter(each -> !each.programs().isEmpty());
    }

    private void survive(List<Scenario> valid) {
        int compiled = 0;
        for (int round = 0; round < MUTANTS; round++) {
            Scenario original = valid.get(random.nextInt(valid.size()));
            int which = random.nextInt(original.steps().size());
            Step step = original.steps().get(which);
            List<String> programs = new ArrayList<>(step.programs());
            int index = random.nextInt(programs.size());
            programs.set(index, Mutator.mutate(programs.get(index), random));
            Scenario mutant = Scenarios.withSpecs(
                    original.withStep(which, step.withPrograms(step.spec().syntax(), programs)),
                    spec -> spec.withMaxSteps(200));
            compiled += capped(() -> compiles(mutant), mutant::describe) ? 1 : 0;
        }
        assertThat(100 * compiled / MUTANTS).as("the share that is still valid").isBetween(2, 60);
    }

    private static boolean compiles(Scenario mutant) {
        try {
            if (Engine.auto().check(mutant.spec()).work() < MAX_WORK) {
                assertThat(Runner.reference(mutant)).matches(Outcome::isResult);
            }
            return true;
        } catch (CompileException e) {
            assertThat(e.diagnostics())
                    .isNotEmpty()
                    .allSatisfy(each -> assertThat(each.message()).isNotBlank().doesNotContain("java.lang."));
            return false;
        }
    }

    private static boolean capped(ThrowingSupplier<Boolean> work, Supplier<String> input) {
        long before = THREADS.getTotalThreadAllocatedBytes();
        try {
            boolean result = assertTimeoutPreemptively(MAX_TIME, work);
            assertThat(THREADS.getTotalThreadAllocatedBytes() - before).isLessThan(MAX_BYTES);
            return result;
        } catch (RuntimeException | Error e) {
            throw new AssertionError(e + "\non " + input.get(), e);
        }
    }
}
