package dev.pixexpr.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaneTest {
    private static final PlaneType SQUARE = new PlaneType(SampleType.U8, 2, 2);

    @ParameterizedTest
    @CsvSource({
        "GRAY8, 2.5, 2",
        "GRAY8, 3.5, 4",
        "GRAY8, -7, 0",
        "GRAY8, NaN, 0",
        "GRAY10, Infinity, 1023",
        "GRAY32, 1e10, 4294967295",
        "GRAYH, 2049, 2048",
        "GRAYH, 65520, Infinity",
        "GRAYS, 16777217, 16777216"
    })
    void aNumberIsStoredAsAProgramWouldStoreIt(String format, double number, double stored) {
        Plane plane = Plane.allocate(new PlaneType(Format.of(format).sample(), 1, 1));
        plane.set(0, 0, number);
        assertThat(plane.get(0, 0)).isEqualTo(stored);
    }

    @Test
    void paddingIsNeverTouchedAndTheLastRowNeedsNone() {
        byte[] padded = {1, 2, 9, 3, 4};
        Plane plane = Plane.wrap(SQUARE, MemorySegment.ofArray(padded), 3);
        plane.copyFrom(Plane.wrap(SQUARE, MemorySegment.ofArray(new byte[] {5, 6, 7, 8}), 2));
        assertThat(padded).containsExactly(5, 6, 9, 7, 8);
        plane.clear();
        assertThat(padded).containsExactly(0, 0, 9, 0, 0);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> plane.setBits(2, 0, 1));
    }

    @ParameterizedTest
    @CsvSource({"2, a stride of 2 bytes", "-4, a stride of -4 bytes", "5, a stride of 5 bytes", "6, needs 10 bytes"})
    void rowsThatOverlapSplitASampleOrDoNotFitAreRefused(long stride, String message) {
        PlaneType type = new PlaneType(SampleType.U16, 2, 2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Plane.wrap(type, MemorySegment.ofArray(new byte[9]), stride))
                .withMessageContaining(message);
    }
}
