package dev.pixexpr.engine;

import static dev.pixexpr.engine.Fixtures.ROW;
import static dev.pixexpr.engine.Fixtures.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.engine.Fixtures.Scripted;
import dev.pixexpr.engine.blueprint.SpecKey;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.Format;
import dev.pixexpr.ir.Sides;
import dev.pixexpr.optimizer.run.SizeSharing;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CodeCacheTest {
    private final CodeCache cache = new CodeCache(2);
    private final List<Scripted> compiled = new CopyOnWriteArrayList<>();

    private static CodeCache.Key key(String program) {
        return key(spec(program), "llvm", Map.of());
    }

    private static CodeCache.Key key(FilterSpec spec, String backend, Map<String, String> options) {
        return new CodeCache.Key(SpecKey.of(spec), 0, backend, options);
    }

    private CompiledCode acquire(String key) {
        return cache.acquire(key(key), () -> {
            Scripted code = new Scripted(key, _ -> {});
            compiled.add(code);
            return code;
        });
    }

    private Stream<String> freed() {
        return compiled.stream().filter(code -> code.closings().get() > 0).map(Scripted::name);
    }

    @Test
    void freesTheIdleCodeThatWasUsedLongestAgo() {
        Stream.of("a", "b", "a", "c").forEach(key -> acquire(key).close());
        assertThat(compiled).extracting(Scripted::name).containsExactly("a", "b", "c");
        assertThat(freed()).containsExactly("b");
        acquire("b");
        assertThat(compiled).hasSize(4);
    }

    @Test
    void neverFreesCodeThatIsInUse() {
        CompiledCode held = acquire("a");
        Stream.of("a", "b", "c", "d").forEach(key -> acquire(key).close());
        assertThat(freed()).containsExactly("b");
        held.close();
        Stream.of("e", "f").forEach(key -> acquire(key).close());
        assertThat(freed()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void closingOneSizeTrimsTheGeneralCode() {
        AtomicInteger trims = new AtomicInteger();
        CompiledCode general = cache.acquire(
                key("general"),
                () -> new BackendCode("llvm", new Executable() {
                    @Override
                    public void run(Job job) {}

                    @Override
                    public void trim() {
                        trims.incrementAndGet();
                    }
                }));
        cache.acquire(key("sized"), () -> new BackendCode("llvm", SizeSharing.instance(general, Sides.STATED, null)))
                .close();
        assertThat(trims).hasValue(1);
    }

    @Test
    void doesNotRememberAFailure() {
        assertThatIllegalStateException()
                .isThrownBy(() -> cache.acquire(key("a"), () -> {
                    throw new IllegalStateException();
                }));
        assertThat(acquire("a").backend()).isEqualTo("a");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSlowCompilationIsSharedAndHoldsUpNoOther() {
        Semaphore compiling = new Semaphore(0);
        Semaphore mayFinish = new Semaphore(0);
        Thread.startVirtualThread(() -> cache.acquire(key("a"), () -> {
            compiling.release();
            mayFinish.acquireUninterruptibly();
            return new Scripted("slow", _ -> {});
        }));
        compiling.acquireUninterruptibly();
        CompletableFuture<CompiledCode> second = CompletableFuture.supplyAsync(() -> acquire("a"));
        assertThat(acquire("b").backend()).isEqualTo("b");
        mayFinish.release();
        assertThat(second.join().backend()).isEqualTo("slow");
    }

    @Test
    void theKeyHoldsAllThatChangesTheCode() {
        FilterSpec base = spec("x");
        assertThat(Stream.concat(
                        Stream.of(
                                        base,
                                        spec("y"),
                                        FilterSpec.infix("x").withInputs(ROW),
                                        base.withInputs(ROW, ROW),
                                        base.withMode(Mode.FRAME),
                                        base.withFormat(Format.of("GRAYS")),
                                        base.withBoundary(Boundary.MIRROR),
                                        base.withParameter("p", 1),
                                        base.withMacro("A", "1").withMacro("B", "A"),
                                        base.withMacro("B", "A").withMacro("A", "1"),
                                        base.withMaxSteps(1))
                                .map(spec -> key(spec, "llvm", Map.of())),
                        Stream.of(key(base, "java", Map.of()), key(base, "llvm", Map.of("device", "1")))))
                .doesNotHaveDuplicates();
        assertThat(key(base.withParameter("p", 1), "llvm", Map.of()))
                .isEqualTo(key(base.withParameter("p", 2), "llvm", Map.of()));
    }
}
