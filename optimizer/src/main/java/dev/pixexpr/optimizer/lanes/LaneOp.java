package dev.pixexpr.optimizer.lanes;

import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.ArrayRef;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Control;
import dev.pixexpr.ir.Op;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Type;
import dev.pixexpr.optimizer.analysis.Range;
import dev.pixexpr.optimizer.analysis.Ranges;
import java.util.Collections;
import java.util.List;

/**
 * The ops that lane code has beside {@link Basic} and {@link Control}. None checks an address or an index: the code
 * around it keeps those of all lanes in bounds. Samples are read as their bits, extended with zeros to the op's type,
 * and written from the low bits of a lane at least as wide.
 */
public sealed interface LaneOp extends Op.Custom {
    /** {@code () → i32}: the first row to compute, or the one after the last. */
    record Band(boolean end, int height) implements LaneOp, Ranges.Bounded {
        @Override
        public Range range(Range operand) {
            return Range.integers(0, height);
        }
    }

    /** {@code (scalar) → vector}: the operand, or its low bits, in every lane. */
    record Splat(Type type) implements LaneOp, Ranges.Bounded {
        @Override
        public Range range(Range operand) {
            return operand;
        }
    }

    /** {@code () → vector}: an integer constant for each lane. */
    record Ramp(List<Integer> values, Type type) implements LaneOp, Ranges.Bounded {
        @Override
        public Range range(Range operand) {
            return Range.integers(Collections.min(values), Collections.max(values));
        }
    }

    /** {@code (vector, vector) → vector}: some lanes of two vectors, which are counted as if they were one. */
    record Shuffle(List<Integer> lanes) implements LaneOp {}

    /** {@code (mask) → bool}: whether a lane is true. */
    record Any() implements LaneOp, Ranges.Bounded {
        @Override
        public Range range(Range operand) {
            return operand;
        }
    }

    /** {@code (mask) → i32}: the first lane that is true, of a mask that has one. */
    record FirstLane() implements LaneOp {}

    /** {@code (vector) → vector}: integers cut or extended to another width. If they {@code fit}, no number changes. */
    record Resize(Type type, boolean signed, boolean fit) implements LaneOp {}

    /** {@code (a, b)}: the smaller or larger of unsigned integers. */
    enum Unsigned implements LaneOp {
        MIN,
        MAX
    }

    /** {@code (f32) → i32}, on a scalar or a vector that is not NaN and, if it is to be rounded, fits. */
    enum Convert implements LaneOp, Ranges.Bounded {
        /** Rounds toward zero. */
        TRUNCATE,
        /** Rounds to nearest, ties to even. */
        NEAREST,
        /** Gives the encoding. */
        ENCODE;

        @Override
        public Range range(Range operand) {
            return switch (this) {
                case TRUNCATE -> Range.integers((int) operand.low(), (int) operand.high());
                case NEAREST -> Range.integers(Math.rint(operand.low()), Math.rint(operand.high()));
                case ENCODE -> Range.any(Type.I32);
            };
        }
    }

    /** An op on the memory of a plane. Its address, if it takes one, comes from ops on the same plane. */
    sealed interface OnPlane extends LaneOp {
        /** Returns the plane. */
        PlaneRef plane();
    }

    /** {@code (row) → address}: the start of a row. */
    record Row(PlaneRef plane) implements OnPlane {}

    /** {@code () → i32}: the samples from the start of one row to the start of the next. */
    record Pitch(PlaneRef plane) implements OnPlane, Ranges.Bounded {
        @Override
        public Range range(Range operand) {
            return Range.integers(0, largest(plane.type()));
        }

        /** Returns the largest pitch at which an {@code i32} can index every sample. */
        public static int largest(PlaneType type) {
            return Integer.MAX_VALUE / type.height();
        }
    }

    /** {@code (address, count) → address}: the place that many samples further on. */
    record Advance(PlaneRef plane) implements OnPlane {}

    /**
     * {@code (row's address, column) → address}: {@code length} samples from any column on. Where some lie outside the
     * row, it is a copy with those filled in, which lasts until this instruction runs again.
     */
    record Window(PlaneRef plane, Boundary boundary, int length) implements OnPlane {}

    /** An op that gives samples. */
    sealed interface Reading extends OnPlane, Ranges.Bounded {
        /** Returns the type of the result. */
        Type type();

        @Override
        default Range range(Range operand) {
            return Range.samples(plane().type().sample().bytes());
        }
    }

    /** {@code (address) → vector}: a sample for each offset. All between the smallest and largest may be touched. */
    record Load(PlaneRef plane, List<Integer> offsets, Type type) implements Reading {}

    /** {@code (address, index) → scalar or vector}: the sample at each index, of a plane that may be {@code changing}. */
    record Gather(PlaneRef plane, Type type, boolean changing) implements Reading {}

    /** {@code (address, indices) → vector}: as {@link Gather}, of bytes at byte indices, from a table in registers. */
    record LookUp(PlaneRef plane, Type type) implements Reading {}

    /**
     * {@code (address, indices) → vector}: as {@link Gather}, from a table whose {@code usual} first entries are in registers.
     * An index past those is slow.
     */
    record Permute(PlaneRef plane, Type type, int usual) implements Reading {}

    /** {@code (address, indices) → vector}: the four bytes from the sample at each index on, by an instruction for that. */
    record GatherWords(PlaneRef plane) implements Reading {
        @Override
        public Type type() {
            return Type.I32_VECTOR;
        }

        @Override
        public Range range(Range operand) {
            return Range.any(Type.I32);
        }
    }

    /** {@code (address, indices) → vector, vector}: the sample at each index, and the one after it. */
    record GatherPair(PlaneRef plane) implements Reading {
        @Override
        public Type type() {
            return Type.I32_VECTOR;
        }
    }

    /** {@code (address, vector)}: writes consecutive samples. */
    record Put(PlaneRef plane) implements OnPlane {}

    /** {@code (address, vector)}: as {@link Put}, but past the caches where the address starts a cache line. */
    record Stream(PlaneRef plane) implements OnPlane {}

    /** {@code (address)}: asks for memory that will soon be needed, if the address keeps moving as it does. */
    record Prefetch(PlaneRef plane, Way way, int bytes) implements OnPlane {
        /** Which cache lines are asked for. */
        public enum Way {
            /** The one that many bytes on. */
            AHEAD,
            /** As {@link #AHEAD}, to be written. */
            WRITE,
            /** As {@link #AHEAD}, from the place in the next row that is as far from its start as the address is from the end of its own. */
            MIRRORED,
            /**
             * That many bytes' worth, a power of two, from the next block of several pages. As the address passes through its own
             * block, each line of the next is asked for once, and the pages take turns.
             */
            PAGES
        }
    }

    /** {@code (address, indices)}: asks for the cache line that many rows below the sample at one lane's index. */
    record PrefetchBelow(PlaneRef plane, int lane, int rows) implements OnPlane {}

    /** {@code (address, index, bits)}; or with vectors and then a mask, for each true lane from the first on. */
    record Scatter(PlaneRef plane) implements OnPlane {}

    /**
     * {@code (index) → type}: an element of an array, of which each lane has its own. The index may be a scalar for
     * all lanes. It is 0 for an empty array, where the result means nothing.
     */
    record GetElement(ArrayRef array, Type type) implements LaneOp {}

    /** {@code (index, f32)}; or with a vector of floats and then a mask, for each true lane. */
    record SetElement(ArrayRef array) implements LaneOp {}

    /** {@code (column, row)}: ends the run, as the check has failed at that pixel. */
    record Fail(Access.Check check) implements LaneOp {}

    /** {@code ()}: ends the run if its job has been cancelled for a while. It stands in every loop that may be long. */
    record Poll() implements LaneOp {}

    @Override
    default Effect effect() {
        return switch (this) {
            case Put _, Stream _, Prefetch _, PrefetchBelow _, Scatter _, SetElement _, Fail _, Poll _ -> Effect.WRITES;
            case GetElement _ -> Effect.READS;
            case Gather gather -> gather.changing() ? Effect.READS : Effect.NONE;
            default -> Effect.NONE;
        };
    }

    @Override
    default List<Type> resultTypes(List<Type> operands) {
        return LaneSignatures.of(this, operands).check(this, operands);
    }

    @Override
    default String spelling() {
        return LaneText.spell(this);
    }
}
