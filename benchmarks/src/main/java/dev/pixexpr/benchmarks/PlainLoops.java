package dev.pixexpr.benchmarks;

/** Three workloads as a Java programmer would write them: a loop over the pixels of byte arrays, in integers if it can be. */
final class PlainLoops {
    /** Computes a picture whose rows have no padding. */
    @FunctionalInterface
    interface Loop {
        void run(byte[] in, byte[] out, int width, int height);
    }

    private PlainLoops() {}

    static Loop of(String workload) {
        return switch (workload) {
            case "blur3-8" -> PlainLoops::blur;
            case "gamma-8" -> PlainLoops::gamma;
            case "median3-8" -> PlainLoops::median;
            default -> throw new IllegalArgumentException("there is no plain loop for `" + workload + "`");
        };
    }

    private static void blur(byte[] in, byte[] out, int width, int height) {
        for (int y = 0; y < height; y++) {
            int above = Math.max(y - 1, 0) * width;
            int row = y * width;
            int below = Math.min(y + 1, height - 1) * width;
            for (int x = 0; x < width; x++) {
                int left = Math.max(x - 1, 0);
                int right = Math.min(x + 1, width - 1);
                int sum = at(in, above + left) + 2 * at(in, above + x) + at(in, above + right);
                sum += 2 * at(in, row + left) + 4 * at(in, row + x) + 2 * at(in, row + right);
                sum += at(in, below + left) + 2 * at(in, below + x) + at(in, below + right);
                out[row + x] = (byte) ((sum + 7 + ((sum >> 4) & 1)) >> 4); // Ties go to even.
            }
        }
    }

    private static void gamma(byte[] in, byte[] out, int width, int height) {
        for (int i = 0; i < width * height; i++) {
            out[i] = (byte) Math.rint(Math.pow(at(in, i) / 255.0, 0.86) * 255);
        }
    }

    /** The median of nine is that of the largest minimum, the median median and the smallest maximum of the rows. */
    private static void median(byte[] in, byte[] out, int width, int height) {
        for (int y = 0; y < height; y++) {
            int above = Math.max(y - 1, 0) * width;
            int row = y * width;
            int below = Math.min(y + 1, height - 1) * width;
            for (int x = 0; x < width; x++) {
                int left = Math.max(x - 1, 0);
                int right = Math.min(x + 1, width - 1);
                int a = at(in, above + left);
                int b = at(in, above + x);
                int c = at(in, above + right);
                int d = at(in, row + left);
                int e = at(in, row + x);
                int f = at(in, row + right);
                int g = at(in, below + left);
                int h = at(in, below + x);
                int i = at(in, below + right);
                out[row + x] = (byte) middle(
                        max(min(a, b, c), min(d, e, f), min(g, h, i)),
                        middle(middle(a, b, c), middle(d, e, f), middle(g, h, i)),
                        min(max(a, b, c), max(d, e, f), max(g, h, i)));
            }
        }
    }

    private static int at(byte[] samples, int index) {
        return samples[index] & 0xFF;
    }

    private static int min(int a, int b, int c) {
        return Math.min(Math.min(a, b), c);
    }

    private static int max(int a, int b, int c) {
        return Math.max(Math.max(a, b), c);
    }

    private static int middle(int a, int b, int c) {
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }
}
