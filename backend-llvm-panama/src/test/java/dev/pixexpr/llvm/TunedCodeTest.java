package dev.pixexpr.llvm;

import dev.pixexpr.ir.Program;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs that the tuning passes are for, at sizes where their edge cases lie: odd rows, and the ends of rows. */
class TunedCodeTest {
    private static final String WINDOW = "x[-1,-1] x[0,-1] x[1,-1] x[-1,0] x x[1,0] x[-1,1]:m x[0,1]:m x[1,1]:m ";

    @ParameterizedTest
    @ValueSource(
            strings = {
                WINDOW + "sort9 drop4 m! drop4 m@",
                WINDOW + "sort9 - 3 * + - 2 * + - 5 * + - -",
                WINDOW + "- + - + - + + - abs 4 /",
                "x x[1,0] - 32768 + x[0,1] 256 - x[2,0] 256 + clip",
                "x 7 % X + 3 - x 5 % Y + x[]",
                "x 5 % X + floor u! u@ Y x[] u@ 1 + Y x[] 2 * - abs",
                "0 i! #next i@ 1 + i! i@ X + Y x[] x > i@ 90 < and next# i@"
            })
    void givesTheBitsOfTheReference(String text) {
        for (String format : List.of("GRAY8", "GRAY16", "GRAYS")) {
            Program program = Programs.postfix(text, format, 131, 7);
            Programs.assertEqualsReference(program, Map.of());
            Programs.assertEqualsReference(program, Map.of("sizes", "any", "lanes", "16"));
        }
        Programs.assertEqualsReference(Programs.postfix(text, "GRAY8", 3, 1), Map.of("lanes", "1"));
    }

    /** Only planes of this size are prefetched and written past the caches. Their rows here do not all start a cache line. */
    @ParameterizedTest
    @ValueSource(strings = {"x 3 /", "x[-1,-1] x[1,0] + x[0,1] max"})
    void aLargePlaneHasTheBitsOfTheReference(String text) {
        Programs.assertEqualsReference(Programs.postfix(text, "GRAYS", 1_001, 501), Map.of());
    }
}
