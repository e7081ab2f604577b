package dev.pixexpr.conformance.generate;

import dev.pixexpr.conformance.generate.Option.Pattern;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.SampleType;
import java.util.SplittableRandom;

/**
 * Paints frames. A sample depends on its position but not on the size, so a smaller frame is a crop of a larger one.
 *
 * @param type the format and size
 * @param pattern what is shown
 * @param seed picks one picture of that pattern
 */
record Painter(FrameType type, Pattern pattern, int seed) {
    private static final int[] EXTREME_FLOATS = {
        0x00000000, 0x80000000, 0x7FC00000, 0xFFC00000, 0x7F800001, 0x7F800000, 0xFF800000, 0x00000001,
        0x807FFFFF, 0x00400000, 0x00800000, 0x7F7FFFFF, 0xFF7FFFFF, 0x3F800000, 0xBF800000, 0x3EFFFFFF,
        0x3F000000, 0xC0200000, 0x4B000001, 0x4F000000, 0xCF000000, 0x4F800000, 0x477FF000, 0x33000000
    };
    private static final int[] EXTREME_HALVES = {
        0x0000, 0x8000, 0x7E00, 0xFE00, 0x7C01, 0x7C00, 0xFC00, 0x0001, 0x83FF, 0x0400, 0x7BFF, 0xFBFF, 0x3C00, 0xB800
    };

    /** Returns the frame at an offset from the current one. */
    Frame paint(int offset) {
        Frame frame = Frame.allocate(type);
        for (int index = 0; index < frame.planes().size(); index++) {
            Plane plane = frame.plane(index);
            long layer = (seed * 131L + offset) * 3 + index;
            for (int y = 0; y < plane.type().height(); y++) {
                for (int x = 0; x < plane.type().width(); x++) {
                    paint(plane, x, y, layer);
                }
            }
        }
        return frame;
    }

    private void paint(Plane plane, int x, int y, long layer) {
        SampleType sample = plane.type().sample();
        SplittableRandom random = pattern == Pattern.FLAT ? at(layer, x / 5, y / 2) : at(layer, x, y);
        double peak = sample.isFloat() ? 1 : Math.scalb(1.0, sample.bits()) - 1;
        boolean extreme = pattern == Pattern.EXTREMES || (pattern == Pattern.SPECKLED && random.nextInt(6) == 0);
        if (extreme) {
            plane.setBits(x, y, extreme(sample, random));
        } else if (pattern == Pattern.BITS) {
            plane.setBits(x, y, random.nextInt());
        } else if (pattern == Pattern.RAMP) {
            plane.set(x, y, Math.floorMod(layer + x + 7L * y, 256) * (sample.isFloat() ? 0.25 : peak / 255));
        } else if (pattern == Pattern.COARSE) {
            plane.set(x, y, sample.isFloat() ? random.nextInt(-6, 10) / 2.0 : random.nextInt(8));
        } else {
            boolean signed = sample.isFloat() && seed % 2 == 1;
            plane.set(x, y, signed ? random.nextDouble(-8, 8) : random.nextDouble(peak));
        }
    }

    private static int extreme(SampleType sample, SplittableRandom random) {
        int peak = -1 >>> (32 - sample.bits());
        int[] integers = {0, 0, 1, peak, peak, peak, peak - 1, peak >>> 1, (peak >>> 1) + 1};
        int[] values = !sample.isFloat() ? integers : sample.bits() == 16 ? EXTREME_HALVES : EXTREME_FLOATS;
        // Each list starts with two zeros.
        return values[random.nextInt(sample.isFloat() && random.nextInt(4) == 0 ? 2 : values.length)];
    }

    private static SplittableRandom at(long layer, int x, int y) {
        return new SplittableRandom((layer << 32) + ((long) y << 16) + x);
    }
}
