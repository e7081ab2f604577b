package dev.pixexpr.llvm;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.CheckFailedException;
import dev.pixexpr.backend.Job;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.image.Plane;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.llvm.emit.Entry;
import dev.pixexpr.optimizer.platform.DeepStack;
import dev.pixexpr.optimizer.run.Recorder;
import dev.pixexpr.optimizer.run.Routine;
import dev.pixexpr.optimizer.run.Scratch;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Calls a kernel's native function, as its {@link Entry} describes. */
final class NativeRoutine implements Routine {
    /** The block goes as a number, which spares each call the pinning of its arena. */
    private static final MethodHandle CALL =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_INT));

    /** What any thread can be expected to spare. A function that may need more runs on another. */
    private static final long SMALL_STACK = Tape.STACK_BYTES;

    private final Entry entry;
    private final MemorySegment function;

    NativeRoutine(Entry entry, MemorySegment function) {
        this.entry = entry;
        this.function = function;
    }

    @Override
    public Call bind(Job job, List<Plane> planes) {
        Scratch scratch = Scratch.take(entry.blockBytes());
        try {
            MemorySegment block = scratch.memory();
            for (int i = 0; i < planes.size(); i++) {
                Plane plane = planes.get(i);
                block.set(JAVA_LONG, Entry.slot(i), plane.memory().address());
                block.set(JAVA_LONG, Entry.slot(i) + Entry.STRIDE, plane.stride());
                block.set(JAVA_INT, Entry.slot(i) + Entry.WIDTH, plane.type().width());
            }
            for (int i = 0; i < entry.scalars().size(); i++) {
                block.set(
                        JAVA_FLOAT,
                        Entry.slot(planes.size() + i),
                        job.scalar(entry.scalars().get(i)));
            }
            for (Entry.Change change : entry.changes()) {
                block.set(JAVA_INT, change.offset(), -1);
            }
            block.set(JAVA_INT, Entry.STOP, 0);
            return new Bound(scratch, job, planes);
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    @Override
    public @Nullable Rows record(Recorder tape, List<Recorder.Place> planes) {
        if (entry.stackBytes() > SMALL_STACK) {
            return null;
        }
        long block = tape.reserve(entry.blockBytes());
        tape.set(block + Entry.STOP, new Tape.Constant(0));
        for (int i = 0; i < planes.size(); i++) {
            tape.set(block + Entry.slot(i), planes.get(i).samples());
            tape.set(block + Entry.slot(i) + Entry.STRIDE, planes.get(i).stride());
            tape.set(
                    block + Entry.slot(i) + Entry.WIDTH,
                    new Tape.Constant(planes.get(i).width()));
        }
        for (int i = 0; i < entry.scalars().size(); i++) {
            if (!(tape.word(entry.scalars().get(i)) instanceof Tape.Word word)) {
                return null;
            }
            tape.set(block + Entry.slot(planes.size() + i), word);
        }
        return (firstRow, endRow) -> tape.add(new Tape.Call(function.address(), block, firstRow, endRow));
    }

    private final class Bound implements Call {
        private final Scratch scratch;
        private final MemorySegment block;
        private final Job job;
        private final List<Plane> planes;

        Bound(Scratch scratch, Job job, List<Plane> planes) {
            this.scratch = scratch;
            this.job = job;
            this.planes = planes;
            block = scratch.memory();
        }

        @Override
        public void run(int firstRow, int endRow) {
            int status = entry.polls()
                    ? Watchdog.watch(job, () -> block.set(JAVA_INT, Entry.STOP, 1), () -> onStack(firstRow, endRow))
                    : onStack(firstRow, endRow);
            switch (status) {
                case Entry.DONE -> reportChanges();
                case Entry.CANCELLED -> throw new CancellationException("the run was interrupted");
                case Entry.OUT_OF_MEMORY ->
                    throw new BackendException(
                            BackendException.Reason.FAILED, "there is not enough memory for the program's arrays");
                default ->
                    throw new CheckFailedException(
                            entry.checks().get(status - Entry.FIRST_CHECK),
                            entry.kind(),
                            block.get(JAVA_INT, Entry.COLUMN),
                            block.get(JAVA_INT, Entry.ROW));
            }
        }

        @Override
        public void close() {
            scratch.close();
        }

        private void reportChanges() {
            for (int i = 0; i < entry.changes().size(); i++) {
                Entry.Change change = entry.changes().get(i);
                if (block.get(JAVA_INT, change.offset()) == i) {
                    job.setProperty(
                            (Kernel.Frame) entry.kind(),
                            change.op(),
                            block.get(JAVA_FLOAT, change.offset() + Integer.BYTES));
                }
            }
        }

        private int onStack(int firstRow, int endRow) {
            return entry.stackBytes() <= SMALL_STACK
                    ? call(firstRow, endRow)
                    : DeepStack.call(entry.stackBytes() + 4 * SMALL_STACK, () -> call(firstRow, endRow));
        }

        /** The block holds bare addresses, which do not keep the planes from being collected. */
        private int call(int firstRow, int endRow) {
            try {
                return (int) CALL.invokeExact(function, block.address(), firstRow, endRow);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new AssertionError("a downcall throws no checked exception", e);
            } finally {
                Reference.reachabilityFence(planes);
            }
        }
    }
}
