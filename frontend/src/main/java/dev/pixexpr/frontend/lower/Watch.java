package dev.pixexpr.frontend.lower;

import dev.pixexpr.Size;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.PlaneRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a compilation is asked to show of how its programs run. The stages keep their number, inputs and types. */
public sealed interface Watch {
    /** The programs as they are. */
    Watch NOTHING = new Nothing();

    /** The one that asks for nothing. */
    record Nothing() implements Watch {}

    /** The programs as they are, but it is an error as soon as the number of a side would go into them. */
    record AnySize() implements Watch {}

    /** Each stage stores, in place of a number, the code of its {@link Fate}. */
    record Fates() implements Watch {}

    /** What becomes of a number that is stored. */
    enum Fate {
        KEPT(0),
        NOT_A_NUMBER(1),
        TOO_LOW(2),
        TOO_HIGH(3);

        private final int code;

        Fate(int code) {
            this.code = code;
        }

        /** Returns what is stored for it. A sample that is never stored counts as kept. */
        public int code() {
            return code;
        }
    }

    /**
     * The stages also give their variables. Frame mode sets a property for each, whose name is {@link #MARK} and that of
     * the variable. In pixel mode each pass has a further kernel that runs one pixel and fills a row of floats: for each
     * variable its value, and then whether it was assigned.
     */
    final class Variables implements Watch {
        /** No property of a program starts with this. */
        public static final String MARK = "$";

        /** The row of one pass: the plane whose program it belongs to, and the names of its variables. */
        public record Trace(int plane, List<String> names) {}

        private final int column;
        private final int row;
        private final Size size;
        private final Map<PlaneRef, Trace> traces = new HashMap<>();

        /** Watches one pixel of a picture of that size. */
        public Variables(int column, int row, Size size) {
            this.column = column;
            this.row = row;
            this.size = size;
        }

        /** Returns the pixel's column in a plane of any size. */
        public int column(PlaneType plane) {
            return (int) ((long) column * plane.width() / size.width());
        }

        /** Returns the pixel's row in a plane of any size. */
        public int row(PlaneType plane) {
            return (int) ((long) row * plane.height() / size.height());
        }

        /** Returns what a plane holds if it is such a row, and otherwise null. */
        public @Nullable Trace traceIn(PlaneRef plane) {
            return traces.get(plane);
        }

        PlaneRef newRow(Trace trace) {
            PlaneRef plane = new PlaneRef.Stage(
                    "$trace" + traces.size(),
                    new PlaneType(SampleType.FLOAT, 2 * trace.names().size(), 1));
            traces.put(plane, trace);
            return plane;
        }
    }
}
