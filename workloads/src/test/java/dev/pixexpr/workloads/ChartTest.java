package dev.pixexpr.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void onlyMeansOfTheSameWorkloadsStandTogether() {
        String svg = Chart.draw(
                "a copy",
                List.of("whole", "partial"),
                List.of(
                        new Chart.Row("easy", List.of(Optional.of(8.0), Optional.of(7.0))),
                        new Chart.Row("hard", List.of(Optional.of(2.0), Optional.empty())),
                        new Chart.Row("unmeasured", List.of(Optional.empty(), Optional.empty()))));
        assertThat(svg.substring(svg.indexOf("geometric mean")))
                .containsOnlyOnce("×")
                .contains("4.00×");
    }
}
