package dev.pixexpr.optimizer.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pixexpr.ir.IrTextException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LaneTextTest {
    private static final String EVERY_OP = """
            lanes 4
            plane in0.0@-1 u8 64x8
            plane table0 u16 256x1
            plane writers u32 64x8
            plane $soft f32 64x8
            kernel $soft f32 64x8 {
              %0 = first_row 8
              %1 = end_row 8
              %2 = row_start in0.0@-1 %0
              %3 = window in0.0@-1 mirror 6 %2, -1
              %4 = load in0.0@-1 i8_vector [5..3 0] %3
              %5 = unsigned min %4, %4
              %6 = resize i32_vector fit %5
              %7 = ramp i32_vector [-1..1 1]
              %8 = shuffle [1..3 6] %6, %7
              %9 = pitch in0.0@-1
              %10 = splat i32_vector %9
              %11, %12 = gather_pair in0.0@-1 %2, %8
              prefetch_below in0.0@-1 3 6 %2, %8
              %13 = row_start table0 0
              %14 = gather table0 i32_vector %13, %11
              %15 = row_start writers %0
              %16 = gather writers i32_vector changing %15, %12
              %17 = ilt %16, %10
              %18 = any %17
              if %18 {
                %19 = first_lane %17
                fail check "a \\042word\\042" "t" 1:2 %19, %1
              } else {
                poll
              }
              %20 = get_element array0:3 f32_vector 1
              set_element array0:3 %14, %20, %17
              %21 = convert nearest %20
              scatter writers %15, %12, %21, %17
              %22 = row_start $soft %0
              %23 = advance $soft %22, 4
              put $soft %23, %21
              stream $soft %23, %21
              prefetch in0.0@-1 mirrored 64 %3
              %24 = look_up in0.0@-1 i16_vector %2, %4
              %25 = gather_words writers %15, %4
              %26 = permute table0 i32_vector 4 %13, %4
            }
            lanes 1
            plane out1.2 u8 64x8
            frame out1 {
              %0 = row_start out1.2 0
              scatter out1.2 %0, 1, 2
            }
            """;

    @Test
    void everyOpPrintsAsItWasRead() {
        List<LaneCode> kernels = LaneCode.parse(EVERY_OP);
        assertThat(kernels.stream().map(LaneCode::toString).collect(Collectors.joining()))
                .isEqualTo(EVERY_OP);
        assertThat(kernels.getFirst().kernel().ops(LaneOp.class).stream().<Class<?>>map(Object::getClass))
                .containsAll(kinds(LaneOp.class).toList());
    }

    private static Stream<Class<?>> kinds(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(LaneTextTest::kinds)
                : Stream.of(type);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("%a = advance in0.0 3, 4", "`advance in0.0` takes [address, i32], not [i32, i32]"),
                arguments("%a = splat i32 3", "`splat i32` cannot give i32"),
                arguments(
                        "%a = load in0.0 i8_vector [0..3] %in", "`load in0.0 i8_vector [0..3]` cannot give i8_vector"),
                arguments(
                        "%a = splat i8_vector 1\nput out.0 %out, %a",
                        "`put out.0` takes [address, i32_vector], not [address, i8_vector]"),
                arguments("%a = load in0.0 i16_vector [0..2] %in", "lacks an entry for each lane"),
                arguments("%a = load in0.0 i16_vector [0..3] %out", "takes an address of another plane"),
                arguments(
                        "%w = window in0.0 clamp 4 %in, 0\n%a = load in0.0 i16_vector [1..4] %w",
                        "has an entry out of range"),
                arguments("%w = window in0.0 clamp 4 %in, 0\n%a = gather in0.0 i32 %w, 9", "takes a window"),
                arguments("%a = advance in0.0 %in, 1\n%w = window in0.0 clamp 4 %a, 0", "does not start from a row"),
                arguments("%a = shuffle [5..8] %v, %v", "has an entry out of range"),
                arguments("put in0.0 %in, %v", "writes a plane that the kernel does not fill"),
                arguments("%a = any %v", "takes integers for a mask"),
                arguments("%a = select true, %in, %out", "`select` gives an address"),
                arguments("loop %a = %in {\nyield false\n} do {\nyield %out\n}", "`loop` carries an address"),
                arguments("store 1", "`store` is no op of lane code"),
                arguments("%a = ramp i32_vector [0..99999]", "has up to 4096 numbers"),
                arguments("%a = row_start in1.0 0", "line 8: `in1.0` is unknown"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void wrongCodeIsRefused(String code, String message) {
        String text = """
                lanes 4
                plane in0.0 u16 64x8
                plane out.0 u16 64x8
                kernel out.0 {
                %in = row_start in0.0 0
                %out = row_start out.0 0
                %v = splat i32_vector 1
                """ + code + "\n}\n";
        assertThatThrownBy(() -> LaneCode.parse(text))
                .isInstanceOf(IrTextException.class)
                .hasMessageContaining(message);
    }
}
