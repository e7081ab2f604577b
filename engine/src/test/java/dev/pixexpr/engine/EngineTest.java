package dev.pixexpr.engine;

import static dev.pixexpr.engine.Fixtures.row;
import static dev.pixexpr.engine.Fixtures.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.pixexpr.BackendFailureException;
import dev.pixexpr.DeclinedException;
import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.RunException;
import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendException.Reason;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.engine.Fixtures.Scripted;
import dev.pixexpr.ir.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTest {
    @Test
    void findsThePortableBackends() {
        assertThat(Engine.backendNames()).containsExactly("java", "reference");
        assertThat(Engine.auto().describe()).isEqualTo(Engine.named("java").describe());
    }

    @Test
    void aNamedBackendNeverFallsBack() {
        assertThatExceptionOfType(BackendFailureException.class)
                .isThrownBy(() -> Engine.named("llvm").compile(spec("x")))
                .withMessage("the backend `llvm` is not installed; there are java, reference");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java      | lanse | 4           | `lanse` is not an option of java; choose from effort, lanes
            auto      | lanse | 4           | `lanse` is not an option of java; choose from effort, lanes
            auto      | lanes | 0           | the option `lanes` of java is a number from 1 to 4096, not `0`
            java      | lanes | 99999999999 | the option `lanes` of java is a number from 1 to 4096, not `99999999999`
            reference | lanes | 4           | `lanes` is not an option of reference; there are none
            """)
    void aMistakenOptionIsRefusedAtOnce(String backend, String name, String value, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Engine.named(backend).withOption(name, value))
                .withMessageStartingWith(message);
    }

    @Test
    void optionsAndThreadsReachTheBackend() {
        List<Integer> threads = new ArrayList<>();
        Engine engine =
                Engine.of(new Scripted("test", job -> threads.add(job.workers().count())));
        assertThat(engine.withOption("device", "1").describe()).containsExactly("{device=1}");
        for (Engine variant : List.of(engine, engine.withThreads(1), engine.withThreads(5))) {
            try (Filter filter = variant.compile(spec("x"))) {
                assertThat(filter.backend()).isEqualTo("test");
                filter.apply(row(1, 2, 3, 4));
            }
        }
        assertThat(threads).containsExactly(Runtime.getRuntime().availableProcessors(), 1, 5);
        assertThatIllegalArgumentException().isThrownBy(() -> engine.withThreads(0));
    }

    @Test
    void aBackendsRefusalsHaveTheirOwnTypes() {
        assertThatExceptionOfType(DeclinedException.class)
                .isThrownBy(() -> compileWith(() -> {
                    throw new BackendException(Reason.DECLINED, "not this kind");
                }))
                .withMessage("not this kind");
        assertThatExceptionOfType(BackendFailureException.class)
                .isThrownBy(() -> compileWith(() -> {
                    throw new BackendException(Reason.UNAVAILABLE, "no device");
                }))
                .withMessage("no device");
        assertThatExceptionOfType(BackendFailureException.class)
                .isThrownBy(() -> compileWith(() -> {
                    throw new NoClassDefFoundError("org/lwjgl/Version");
                }))
                .withMessageContainingAll("`broken` cannot be loaded", "org/lwjgl/Version");
    }

    @Test
    void aDevicesLimitIsARunTimeError() {
        Scripted backend = new Scripted("test", _ -> {
            throw new BackendException(Reason.FAILED, "the driver cut a loop short");
        });
        try (Filter filter = Engine.of(backend).compile(spec("x"))) {
            assertThatExceptionOfType(RunException.class)
                    .isThrownBy(() -> filter.apply(row(1, 2, 3, 4)))
                    .withMessage("the driver cut a loop short");
        }
    }

    private static void compileWith(Runnable failure) {
        Engine.of(new Backend() {
                    @Override
                    public String name() {
                        return "broken";
                    }

                    @Override
                    public List<String> describe(Map<String, String> options) {
                        return List.of();
                    }

                    @Override
                    public Executable compile(Program program, Map<String, String> options) {
                        failure.run();
                        return _ -> {};
                    }
                })
                .compile(spec("x"))
                .close();
    }
}
