package dev.pixexpr.conformance.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.Engine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
    private static final String SCENARIO = """
            {"name":"a","expr":["x"],"inputs":[{"format":"GRAYS","width":2,"height":2,"planes":[[-0.0,"nan","inf",8]],\
            "props":{"I":3,"F":3.0,"N":["nan"]}}],""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            "expect":{"planes":[[0,"nan","inf",8]]} |
            "expect":{"planes":[[0,"nan","inf",9]]} | plane 0: 1 of 4 samples differ, first at X=1, Y=1: expected 9, got 8
            "expect":{"planes":[[0,"nan","inf",8]]},"exact":true | plane 0: 1 of 4 samples differ, first at X=0, Y=0: expected 0, got -0.0
            "expect":{"planes":[[-0.0,"nan:ffc00000","inf",8]]},"exact":true | plane 0: 1 of 4 samples differ, first at X=1, Y=0: expected nan:ffc00000, got nan
            "expect":{"planes":[[0,"nan","inf",10]]},"tolerance":{"abs":1,"rel":0.1} |
            "expect":{"planes":[[0,"nan","inf",10]]},"tolerance":{"abs":1} | plane 0: 1 of 4 samples differ, first at X=1, Y=1: expected 10, got 8
            "expect":{"planes":[["nan",0,1e39,"inf"]]},"tolerance":{"rel":1} | plane 0: 4 of 4 samples differ, first at X=0, Y=0: expected nan, got -0.0
            "expect":{"planes":[[0,"nan","inf"]]} | plane 0: expected 3 samples, got a plane of f32 2x2
            "expect":{"planes":[]} | expected 0 planes, got a frame of GRAYS 2x2
            "expect":{"planes":[[0,"nan","inf",8]],"props":{"I":3,"F":3.0,"N":"nan","X":null}} |
            "expect":{"planes":[[0,"nan","inf",8]],"props":{"I":3.0}} | property I: expected 3.0, got 3
            "expect":{"planes":[[0,"nan","inf",8]],"props":{"F":3}} | property F: expected 3, got 3.0
            "expect":{"planes":[[0,"nan","inf",8]],"props":{"X":3}} | property X: expected 3, got none
            "expect":{"planes":[[0,"nan","inf",8]],"props":{"I":null}} | property I: expected none, got 3
            "expect":{"error":"run","why":"a hint"} | expected a run-time error (a hint), got a frame
            """)
    void tellsHowAnOutcomeDiffers(String expectation, String mismatch) {
        Case altered = CaseReader.parse(SCENARIO + expectation + "}");
        Outcome outcome = new Runner(Engine.named("reference")).run(altered.scenario());
        assertThat(altered.expected().mismatch(outcome).orElse(null)).isEqualTo(mismatch);
    }
}
