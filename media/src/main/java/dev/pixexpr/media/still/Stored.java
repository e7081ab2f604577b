package dev.pixexpr.media.still;

import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.media.Coding;
import dev.pixexpr.media.NumberType;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.io.PackedRows;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that a file is to hold for a picture.
 *
 * @param planes as {@link PackedRows} takes them
 * @param noData the number of a missing cell, or null
 */
record Stored(
        List<Plane> planes, NumberType number, @Nullable Double noData) {
    private static final int BYTE_MAX = 0xff;

    /** Returns the samples as the frame has them. */
    static Stored asInFrame(Picture picture) {
        return new Stored(
                picture.planesAsStored(),
                NumberType.of(picture.frame().type().format().sample()),
                picture.metadata().coding().noData());
    }

    /** Returns the samples in the type of the file that they came from. Fewer than 8 bits are used only if they lose nothing. */
    static Stored asInSource(Picture picture) {
        Coding coding = picture.metadata().coding();
        NumberType number = coding.number();
        if (number == null) {
            return asInFrame(picture);
        }
        List<Plane> planes = new ArrayList<>();
        Double noData = coding.noData();
        List<Plane> doubles = coding.residue().doubles();
        for (Plane plane : picture.planesAsStored()) {
            if (number.isConverted()) {
                boolean isAlpha = plane == picture.alpha();
                int used = isAlpha ? 0 : Math.min(2, doubles.size());
                planes.addAll(WideNumbers.fromFloats(plane, number, isAlpha ? null : noData, doubles.subList(0, used)));
                doubles = doubles.subList(used, doubles.size());
            } else {
                Plane narrow = narrowed(plane, (int) number.max());
                if (narrow == null) {
                    return asInFrame(picture);
                }
                planes.add(narrow);
            }
        }
        return noData == null || number.isConverted()
                ? new Stored(planes, number, noData)
                : new Stored(planes, number, Math.rint(noData * number.max() / BYTE_MAX));
    }

    /** Undoes the scaling of numbers up to {@code max}, or returns null if a sample lies between two of them. */
    private static @Nullable Plane narrowed(Plane plane, int max) {
        int[] numbers = new int[BYTE_MAX + 1];
        Arrays.fill(numbers, -1);
        for (int value = 0; value <= max; value++) {
            numbers[(int) Math.rint((double) value * BYTE_MAX / max)] = value;
        }
        Plane narrow = Picture.plane(plane.type());
        int[] row = new int[plane.type().width()];
        for (int y = 0; y < plane.type().height(); y++) {
            plane.getRowBits(y, row);
            for (int x = 0; x < row.length; x++) {
                row[x] = numbers[row[x]];
                if (row[x] < 0) {
                    return null;
                }
            }
            narrow.setRowBits(y, row);
        }
        return narrow;
    }

    PlaneType type() {
        return planes.getFirst().type();
    }

    PackedRows rows(ByteOrder order) {
        return new PackedRows(planes, number.bits(), order);
    }
}
