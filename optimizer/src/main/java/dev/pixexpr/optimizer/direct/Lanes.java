package dev.pixexpr.optimizer.direct;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import dev.pixexpr.ir.Arithmetic;
import dev.pixexpr.ir.Basic;

/** The lanes of a strip that are running some code. */
final class Lanes {
    /** They ascend. */
    final int[] numbers;

    int count;

    Lanes(int room) {
        numbers = new int[room];
    }

    int start() {
        return numbers[0];
    }

    int end() {
        return numbers[count - 1] + 1;
    }

    /** Deals these lanes out by a condition. Either set may be this one. */
    void split(int[] condition, Lanes yes, Lanes no) {
        int total = count;
        yes.count = 0;
        no.count = 0;
        for (int i = 0; i < total; i++) {
            Lanes side = condition[numbers[i]] != 0 ? yes : no;
            side.numbers[side.count++] = numbers[i];
        }
    }

    void copy(int[] from, int[] to) {
        for (int i = 0; i < count; i++) {
            to[numbers[i]] = from[numbers[i]];
        }
    }

    /**
     * Computes an op, perhaps in the lanes between these too. The commonest ops have loops of their own, which HotSpot
     * vectorises. They may leave any NaN, as only {@link Basic#BITS} could tell.
     */
    void compute(Basic op, int[] result, int[] a, int[] b, int[] c) {
        int start = start();
        int end = end();
        switch (op) {
            case ADD -> {
                for (int i = start; i < end; i++) {
                    result[i] = floatToRawIntBits(intBitsToFloat(a[i]) + intBitsToFloat(b[i]));
                }
            }
            case SUB -> {
                for (int i = start; i < end; i++) {
                    result[i] = floatToRawIntBits(intBitsToFloat(a[i]) - intBitsToFloat(b[i]));
                }
            }
            case MUL -> {
                for (int i = start; i < end; i++) {
                    result[i] = floatToRawIntBits(intBitsToFloat(a[i]) * intBitsToFloat(b[i]));
                }
            }
            case DIV -> {
                for (int i = start; i < end; i++) {
                    result[i] = floatToRawIntBits(intBitsToFloat(a[i]) / intBitsToFloat(b[i]));
                }
            }
            case LT -> {
                for (int i = start; i < end; i++) {
                    result[i] = intBitsToFloat(a[i]) < intBitsToFloat(b[i]) ? 1 : 0;
                }
            }
            case IADD -> {
                for (int i = start; i < end; i++) {
                    result[i] = a[i] + b[i];
                }
            }
            case SELECT -> {
                for (int i = start; i < end; i++) {
                    result[i] = c[i] ^ ((b[i] ^ c[i]) & -a[i]);
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    int lane = numbers[i];
                    result[lane] = Arithmetic.apply(op, a[lane], b[lane], c[lane]);
                }
            }
        }
    }
}
