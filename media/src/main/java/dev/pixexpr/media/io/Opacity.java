package dev.pixexpr.media.io;

import dev.pixexpr.image.Plane;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Rows;
import java.util.stream.IntStream;

/** Tells whether a picture's alpha fits a file that has none, or only one bit of it. */
public final class Opacity {
    private Opacity() {}

    /** Returns whether the picture has no alpha, or alpha that is everywhere at its greatest. */
    public static boolean isOpaque(Picture picture) {
        Plane alpha = picture.alpha();
        if (alpha == null) {
            return true;
        }
        PlaneType type = alpha.type();
        Plane opaque = Plane.allocate(new PlaneType(type.sample(), type.width(), 1));
        for (int x = 0; x < type.width(); x++) {
            opaque.set(x, 0, picture.opaque());
        }
        return IntStream.range(0, type.height()).allMatch(y -> alpha.row(y).mismatch(opaque.row(0)) < 0);
    }

    /** Returns whether some pixel is neither opaque nor transparent. */
    public static boolean isPartial(Picture picture) {
        Plane alpha = picture.alpha();
        if (alpha == null) {
            return false;
        }
        double opaque = picture.opaque();
        double[] row = new double[alpha.type().width()];
        for (int y = 0; y < alpha.type().height(); y++) {
            Rows.get(alpha, y, row);
            for (double cover : row) {
                if (cover > 0 && cover < opaque) {
                    return true;
                }
            }
        }
        return false;
    }
}
