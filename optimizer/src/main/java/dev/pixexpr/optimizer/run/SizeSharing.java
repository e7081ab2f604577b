package dev.pixexpr.optimizer.run;

import dev.pixexpr.backend.Backend;
import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendOption;
import dev.pixexpr.backend.Executable;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Sides;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets frames of many sizes share the code of one backend.
 *
 * <p>The engine shares the code of most descriptions before they are translated, and this serves the rest. A program's
 * first size gets code of its own, as most programs never meet another. Any further size runs on {@link Sides general
 * code}, which is compiled once. A size that keeps being used gets its own code too, in the background.
 */
public final class SizeSharing {
    /** Makes a backend compile only code for one size ({@code exact}), or only general code ({@code any}). Only the engine tells {@code first} from {@code auto}. */
    public static final BackendOption OPTION = BackendOption.oneOf("sizes", "auto", "first", "exact", "any");

    private static final int REMEMBERED_PROGRAMS = 1_024;
    private static final int KEPT_CODE = 32;

    /** How long a size runs on general code after its first frame: about as long as compiling takes. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

    /** A backend with its options. What it returns needs no closing. */
    @FunctionalInterface
    public interface Compiler {
        /** Compiles a program, which may be general. */
        Executable compile(Program program);

        /** Returns the code of a program if it can be had without compiling. */
        default @Nullable Executable stored(Program program) {
            return null;
        }

        private Executable storedOrCompiled(Program program) {
            return stored(program) instanceof Executable code ? code : compile(program);
        }
    }

    private record Key(String program, Map<String, String> options) {}

    /** One general code. Threads that want it wait for one compilation, but not past an interrupt. */
    private static final class Slot {
        private final ReentrantLock lock = new ReentrantLock();
        volatile @Nullable Executable code;

        Executable fill(Supplier<Executable> compiler) {
            try {
                lock.lockInterruptibly();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new CancellationException("compiling was interrupted");
            }
            try {
                Executable filled = Objects.requireNonNullElseGet(code, compiler);
                code = filled;
                return filled;
            } finally {
                lock.unlock();
            }
        }
    }

    private final SequencedMap<Integer, List<FrameType>> firstSizes = new LinkedHashMap<>();
    private final SequencedMap<Key, Slot> generalCode = new LinkedHashMap<>();

    private final int ampleWidth;

    /** Starts with no code. Frames of that width or more share the same, as {@link Sides#generalize} has it. */
    public SizeSharing(int ampleWidth) {
        this.ampleWidth = ampleWidth;
    }

    /** Returns code for a program, as {@link Backend#compile} does. */
    public Executable compile(Program program, Map<String, String> options, Compiler compiler) {
        String way = options.getOrDefault(OPTION.name(), "auto").toLowerCase(Locale.ROOT);
        boolean always = way.equals("any");
        boolean shares = always || (!way.equals("exact") && hasHadAnotherSize(program, options));
        if (!(shares && Sides.generalize(program, ampleWidth) instanceof Sides.General(Program general, Sides sides))) {
            return compiler.storedOrCompiled(program);
        }
        Slot slot = recall(generalCode, new Key(general.toString(), Map.copyOf(options)), new Slot(), KEPT_CODE);
        if (!always && slot.code == null && compiler.stored(program) instanceof Executable stored) {
            return stored;
        }
        Executable code = slot.fill(() -> compiler.storedOrCompiled(general));
        return new Sharing(code, sides, always ? null : () -> compiler.storedOrCompiled(program));
    }

    /**
     * Returns code that runs one size on general code, until that has taken long enough for code of its own to pay. Without a specializer it
     * stays there. Closing it closes the general code.
     */
    public static Executable instance(Executable general, Sides sides, @Nullable Supplier<Executable> specializer) {
        return new Sharing(general, sides, specializer);
    }

    /** Programs that are taken for each other only lose some time. */
    private boolean hasHadAnotherSize(Program program, Map<String, String> options) {
        List<FrameType> frames = Stream.concat(program.inputs().stream(), program.outputs().stream())
                .toList();
        int[] hash = {options.hashCode()};
        frames.forEach(
                frame -> hash[0] = 31 * hash[0] + frame.format().toString().hashCode());
        for (Kernel kernel : program.kernels()) {
            kernel.constants().forEach(constant -> hash[0] = 31 * hash[0] + constant.bits());
            kernel.body().walk(inst -> hash[0] = 31 * hash[0] + (inst.op() instanceof Enum<?> op ? op.ordinal() : -1));
        }
        return !recall(firstSizes, hash[0], frames, REMEMBERED_PROGRAMS).equals(frames);
    }

    /** Returns the value of a key, which gets the fresh one if it has none. The least recently used are forgotten. */
    private synchronized <K, V> V recall(SequencedMap<K, V> map, K key, V fresh, int limit) {
        V value = map.getOrDefault(key, fresh);
        map.putLast(key, value);
        if (map.size() > limit) {
            map.pollFirstEntry();
        }
        return value;
    }

    /** One size on general code. */
    private static final class Sharing implements Executable {
        private final Executable general;
        private final Sides sides;
        private final AtomicReference<@Nullable Supplier<Executable>> specializer;
        private final AtomicBoolean started = new AtomicBoolean();
        private final AtomicLong spentNanos = new AtomicLong();
        private volatile @Nullable Executable own;

        Sharing(Executable general, Sides sides, @Nullable Supplier<Executable> specializer) {
            this.general = general;
            this.sides = sides;
            this.specializer = new AtomicReference<>(specializer);
        }

        @Override
        public void run(Job job) {
            if (own instanceof Executable code) {
                code.run(job);
                return;
            }
            long start = System.nanoTime();
            general.run(job.withSides(sides));
            if (started.getAndSet(true)
                    && spentNanos.addAndGet(System.nanoTime() - start) >= PATIENCE_NANOS
                    && specializer.getAndSet(null) instanceof Supplier<Executable> compiler) {
                Thread.ofPlatform()
                        .daemon()
                        .name("pixexpr-compiler")
                        .inheritInheritableThreadLocals(false)
                        .start(() -> specialize(compiler));
            }
        }

        @Override
        public Optional<Tape> tape(Map<String, Float> parameters) {
            return own instanceof Executable code ? code.tape(parameters) : Optional.empty();
        }

        private void specialize(Supplier<Executable> compiler) {
            try {
                own = compiler.get();
            } catch (BackendException _) {
                // The general code goes on serving.
            }
        }

        @Override
        public void trim() {
            general.trim();
            if (own instanceof Executable code) {
                code.trim();
            }
        }

        @Override
        public void close() {
            general.close();
        }
    }
}
