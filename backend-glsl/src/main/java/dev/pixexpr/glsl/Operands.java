package dev.pixexpr.glsl;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The encodings of three floats, which an op takes as many of as it needs. */
record Operands(int a, int b, int c) {
    private static final int SIGN = Integer.MIN_VALUE;
    private static final int FRACTION = (1 << 23) - 1;
    private static final float[] SPECIAL = {
        0,
        Float.MIN_VALUE,
        Math.nextDown(Float.MIN_NORMAL),
        Float.MIN_NORMAL,
        0x1.8p-126f,
        0x1p-64f,
        Math.nextDown(0.5f),
        0.5f,
        1,
        1.5f,
        2.5f,
        0x1.fffffep22f,
        0x1p31f,
        0x1p127f,
        Float.MAX_VALUE,
        Float.POSITIVE_INFINITY,
        Float.NaN
    };

    /** Returns operands that show up inexact arithmetic: all pairs of special values, and then that many of each kind. */
    static List<Operands> revealing(long seed, int count) {
        Random random = new Random(seed);
        List<Operands> all = new ArrayList<>();
        for (int i = 0; i < 2 * SPECIAL.length; i++) {
            for (int j = 0; j < 2 * SPECIAL.length; j++) {
                all.add(new Operands(special(i), special(j), special(random.nextInt(2 * SPECIAL.length))));
            }
        }
        for (int i = 0; i < count; i++) {
            all.add(new Operands(random.nextInt(), random.nextInt(), random.nextInt()));
            all.add(new Operands(near(0, random), near(0, random), near(0, random)));
            all.add(new Operands(near(-120, random), near(i % 2 * -120, random), near(-120, random)));
            all.add(cancelling(random));
            all.add(quotientNearTie(random));
            all.add(rootNearTie(i, random));
        }
        return all;
    }

    private static int special(int index) {
        return bits(SPECIAL[index / 2]) | index % 2 * SIGN;
    }

    /** A random number of trailing zeros makes for exact ties. */
    private static int near(int exponent, Random random) {
        int fraction = random.nextInt() & (FRACTION << random.nextInt(23)) & FRACTION;
        float size = Math.scalb(Float.intBitsToFloat(bits(1) | fraction), exponent + random.nextInt(-26, 26));
        return bits(size) | (random.nextInt() & SIGN);
    }

    /** Only a fused multiply-add keeps the product's rounding error. */
    private static Operands cancelling(Random random) {
        float a = random.nextFloat();
        float b = Math.scalb(random.nextFloat(), random.nextInt(-126, 126));
        return new Operands(bits(a), bits(b), bits(-(a * b)) + random.nextInt(-1, 2));
    }

    /** If {@code divisor * tie} is 1 away from a multiple of 2^25, no quotient comes closer to that tie. */
    private static Operands quotientNearTie(Random random) {
        long divisor = random.nextInt(1 << 23, 1 << 24) | 1;
        long inverse = BigInteger.valueOf(divisor)
                .modInverse(BigInteger.ONE.shiftLeft(25))
                .longValue();
        long tie = Math.max(inverse, (1 << 25) - inverse);
        return new Operands(bits((float) (divisor * tie)), bits((float) divisor), 0);
    }

    /** If the square of an odd number of 25 bits is just off a multiple of 2^25, a root is just off that tie. */
    private static Operands rootNearTie(int index, Random random) {
        long residue = 1 + 8L * (index % 2 == 0 ? index / 2 : -index / 2 - 1);
        long root = 1;
        for (int bit = 3; bit < 25; bit++) {
            root += ((root * root - residue) >> bit & 1) << (bit - 1);
        }
        long tie = random.nextBoolean() ? (1 << 24) + root : (1 << 25) - root;
        return new Operands(bits((float) (tie * tie)), 0, 0);
    }

    private static int bits(float value) {
        return Float.floatToIntBits(value);
    }
}
