package dev.pixexpr.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    @ParameterizedTest
    @CsvSource({
        "GRAY8, u8 5x3, 15",
        "GRAY17, u17 5x3, 60",
        "GRAYH, f16 5x3, 30",
        "RGB24, u8 5x3, 45",
        "RGB30, u10 5x3, 90",
        "RGBS, f32 5x3, 180",
        "YUV420P10, u10 3x2, 54",
        "YUV422P8, u8 3x3, 33",
        "YUV440P8, u8 5x2, 35",
        "YUV411P8, u8 2x3, 27",
        "YUV410P8, u8 2x1, 19",
        "YUV444PS, f32 5x3, 180"
    })
    void aNameInAnyCaseGivesThePlanesAndPrintsBack(String name, String lastPlane, long bytes) {
        Format format = Format.of(name.toLowerCase(Locale.ROOT));
        FrameType type = new FrameType(format, 5, 3);
        assertThat(format).hasToString(name);
        assertThat(type.plane(format.planeCount() - 1)).hasToString(lastPlane);
        assertThat(type.byteSize()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GRAY", "GRAY7", "GRAY33", "RGB8", "RGB32", "YUV420", "YUV421P8", "GRAY8 "})
    void anythingElseIsRefusedWithExamples(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Format.of(name))
                .withMessageStartingWith("`" + name + "` is not a format; formats have names such as GRAY8");
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, -1", "65537, 1", "65536, 16385", "65536, 65536"})
    void aSizePastTheLimitsIsRefused(int width, int height) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FrameType(Format.of("GRAY8"), width, height))
                .withMessageContaining("outside the limits");
    }
}
