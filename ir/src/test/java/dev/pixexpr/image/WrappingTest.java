package dev.pixexpr.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WrappingTest {
    @Test
    void packedPlanesOfAnOddSizeFollowOneAnother() {
        FrameType type = new FrameType(Format.of("YUV420P10"), 3, 1);
        short[] samples = {1, 2, 3, 4, 5, 6, 7};
        Frame frame = Frame.wrap(type, samples);
        assertThat(type.byteSize()).isEqualTo(14);
        assertThat(frame.planes()).map(plane -> plane.getBits(1, 0)).containsExactly(2, 5, 7);
        frame.plane(2).set(0, 0, 1023);
        assertThat(samples).containsExactly(1, 2, 3, 4, 5, 1023, 7);
    }

    @Test
    void anArrayOfTheWrongLengthOrKindIsRefused() {
        FrameType floats = new FrameType(Format.of("GRAYS"), 2, 1);
        assertThat(Frame.wrap(floats, new float[] {0, 0.5f}).plane(0).get(1, 0)).isEqualTo(0.5);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Frame.wrap(floats, new float[3]))
                .withMessage("a frame of GRAYS 2x1 takes 8 bytes, not 12");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Frame.wrap(floats, new int[2]))
                .withMessage("an array of int cannot hold samples of GRAYS");
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32})
    void wholeRowsAreUnsignedAndLeavePaddingAlone(int bits) {
        PlaneType type = new PlaneType(SampleType.integer(bits), 2, 2);
        int stride = 3 * type.sample().bytes();
        MemorySegment memory = MemorySegment.ofArray(new byte[2 * stride]);
        Plane plane = Plane.wrap(type, memory, stride);
        int peak = -1 >>> (32 - bits);
        plane.setRowBits(0, new int[] {1, -1, 9});
        plane.setRowBits(1, new int[] {2, 3, 9});

        int[] row = new int[3];
        Plane.wrap(new PlaneType(type.sample(), 3, 2), memory, stride).getRowBits(0, row);
        assertThat(row).containsExactly(1, peak, 0);
        plane.getRowBits(1, row);
        assertThat(row).containsExactly(2, 3, 0);
    }
}
