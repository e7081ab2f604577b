package dev.pixexpr.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import dev.pixexpr.conformance.cases.Scenario;
import dev.pixexpr.conformance.generate.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A fuzzer that never reaches a pass cannot find its faults. */
class CoverageTest {
    private static Coverage watch(Engine engine, List<Profile> profiles, int count) {
        Coverage coverage = new Coverage(count);
        Oracle oracle = Oracle.of(engine);
        LongStream.range(0, count).parallel().forEach(number -> {
            Scenario scenario =
                    Trial.of(9, number, profiles, Trial.USUAL_SYNTAXES).scenario();
            assertThat(coverage.watch(oracle, scenario).difference())
                    .as(scenario.describe())
                    .isEmpty();
        });
        return coverage;
    }

    @Test
    void everyOpPassAndScheduleFiresInAShortRun() throws IOException {
        // Two passes are only for AVX-512, and one of them not for AMD's, so the host's own code may lack them.
        boolean isWide = Files.readString(Path.of("/proc/cpuinfo")).contains("avx512bw");
        Set<String> excused = isWide ? Set.of() : Set.of("share-loads", "multiply-by-reciprocals");
        Engine engine = Engine.named("llvm").withOption("cpu", isWide ? "x86-64-v4" : "host");
        Coverage coverage = watch(engine, Trial.USUAL_PROFILES, 400);
        assertThat(coverage.counts(Coverage.Subject.PASSES)).containsKeys("simplify", "inline-stages", "vectorize");
        for (Coverage.Subject subject : Coverage.Subject.values()) {
            assertThat(coverage.silent(subject))
                    .as("the %s that never fired", subject)
                    .allMatch(excused::contains);
        }
    }

    @Test
    void whatDoesNotFireIsNamed() {
        Coverage coverage = watch(Engine.named("java"), List.of(Profile.TABLES), 3);
        assertThat(coverage.programs()).isEqualTo(3);
        assertThat(coverage.silent(Coverage.Subject.OPS))
                .contains("set_property")
                .doesNotContain("store");
        assertThat(coverage.silent(Coverage.Subject.PASSES))
                .contains("defer-steps")
                .doesNotContain("simplify");
    }
}
