package dev.pixexpr.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the cases where machines and languages disagree. A number with a point, or a word, is a float. */
final class ArithmeticTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            ADD, 16777216.0 1.0, 16777216.0
            ADD, 16777218.0 1.0, 16777220.0
            SUB, Infinity Infinity, NaN
            MUL, 0x1.0p-126 0.5, 0x1.0p-127
            DIV, 1.0 -0.0, -Infinity
            FMA, 0x1.001p0 0x1.001p0 -1.0, 0x1.0008p-11
            NEG, 0.0, -0.0
            NEG, NaN, NaN
            ABS, -0.0, 0.0
            SQRT, -0.0, -0.0
            SQRT, -1.0, NaN
            MIN, -0.0 0.0, 0.0
            MIN, NaN 1.0, 1.0
            MIN, 1.0 NaN, NaN
            MAX, 0.0 -0.0, -0.0
            MAX, NaN 1.0, 1.0
            MAX, 1.0 NaN, NaN
            FLOOR, -0.5, -1.0
            CEIL, -0.5, -0.0
            TRUNC, -0.5, -0.0
            TRUNC, 1.5, 1.0
            RINT, 2.5, 2.0
            RINT, -0.5, -0.0
            LT, -0.0 0.0, 0
            LE, 0.0 -0.0, 1
            LE, NaN NaN, 0
            EQ, -0.0 0.0, 1
            EQ, NaN NaN, 0
            IADD, 2147483647 1, -2147483648
            ISUB, -2147483648 1, 2147483647
            IMUL, 65536 65537, 65536
            UMULH, -1 -1, -2
            UDIV, -1 2, 2147483647
            UDIV, 7 0, 0
            IMIN, -1 1, -1
            IMAX, -1 1, 1
            IAND, 6 3, 2
            IOR, 6 3, 7
            IXOR, 6 3, 5
            SHL, 1 33, 2
            SHR, -1 -1, 1
            SAR, -8 34, -2
            ILT, -1 0, 1
            ULT, -1 0, 0
            IEQ, 3 3, 1
            AND, 1 0, 0
            OR, 1 0, 1
            XOR, 1 1, 0
            NOT, 1, 0
            SELECT, 0 5 6, 6
            TO_INT, -1.9, -1
            TO_INT, 3.0e9, 2147483647
            TO_INT, -Infinity, -2147483648
            TO_INT, NaN, 0
            TO_FLOAT, 16777219, 16777220.0
            BITS, -1, 2143289344
            FROM_BITS, -1, NaN
            """)
    void basicOps(Basic op, String operands, String result) {
        int[] bits = Arrays.copyOf(parse(operands), 3);
        assertThat(Arithmetic.apply(op, bits[0], bits[1], bits[2])).isEqualTo(parse(result)[0]);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            VALUES, NaN 0.0 Infinity -0.0 -1.0, -1.0 -0.0 0.0 Infinity NaN
            POSITIONS, NaN 0.0 NaN -0.0 -1.0, 4.0 1.0 3.0 0.0 2.0
            """)
    void sorts(Sort op, String operands, String results) {
        assertThat(Arithmetic.apply(op, parse(operands))).isEqualTo(parse(results));
    }

    private static int[] parse(String numbers) {
        return Arrays.stream(numbers.split(" ", -1))
                .mapToInt(n -> n.matches("-?\\d+") ? Integer.parseInt(n) : Float.floatToIntBits(Float.parseFloat(n)))
                .toArray();
    }
}
