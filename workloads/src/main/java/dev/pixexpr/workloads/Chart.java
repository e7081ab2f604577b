package dev.pixexpr.workloads;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Draws ratios of speeds as SVG: bars on a logarithmic axis that go right from 1× for a win. */
public final class Chart {
    private static final List<String> COLOURS = List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7");
    private static final int WIDTH = 760;
    private static final int PLOT_LEFT = 200;
    private static final int PLOT_RIGHT = 700;
    private static final int PLOT_TOP = 64;
    private static final int NAME_RIGHT = 150;
    private static final int MARGIN = 16;
    private static final int BAR = 14;
    private static final int GAP = 8;
    private static final int BASELINE = 11;
    private static final int MAX_LABELS = 9;

    /**
     * The bars of one workload.
     *
     * @param name its name
     * @param ratios one for each series, where it has one
     */
    public record Row(String name, List<Optional<Double>> ratios) {}

    private final List<String> series;
    private final List<Row> rows;
    private final int rowHeight;
    private final int plotBottom;

    /** The ends of the axis, as powers of two. */
    private final int least;

    private final int most;
    private final StringBuilder svg = new StringBuilder();

    private Chart(List<String> series, List<Row> rows) {
        this.series = series;
        this.rows = rows;
        DoubleSummaryStatistics range = rows.stream()
                .flatMap(row -> row.ratios().stream())
                .flatMap(Optional::stream)
                .mapToDouble(Chart::log2)
                .summaryStatistics();
        if (range.getCount() == 0) {
            throw new IllegalArgumentException("the chart needs a workload that has two results to compare");
        }
        least = Math.min(0, (int) Math.floor(range.getMin()));
        most = Math.max(1, (int) Math.ceil(range.getMax()));
        rowHeight = series.size() * BAR + GAP;
        plotBottom = PLOT_TOP + (rows.size() + 1) * rowHeight + GAP;
    }

    /**
     * Returns the chart, which ends with the geometric means.
     *
     * @param unit what 1× is, such as "a copy"
     * @throws IllegalArgumentException if there is no ratio
     */
    public static String draw(String unit, List<String> series, List<Row> rows) {
        return new Chart(series, rows).draw(unit);
    }

    private String draw(String unit) {
        int height = plotBottom + BAR + MARGIN;
        element(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'"
                        + " font-family='sans-serif' font-size='12' fill='#222'>",
                WIDTH, height, WIDTH, height);
        element("<rect width='%d' height='%d' fill='white'/>", WIDTH, height);
        element("<g font-size='15' font-weight='bold'>");
        text(MARGIN, BAR - 1, "start", "Frames a second, as a multiple of " + unit);
        element("</g>");
        legend();
        axis();
        int top = PLOT_TOP + GAP / 2;
        for (Row row : rows) {
            row(top, row.name(), row.ratios());
            top += rowHeight;
        }
        element("<g font-weight='bold'>");
        row(
                top + GAP,
                "geometric mean",
                IntStream.range(0, series.size()).mapToObj(this::mean).toList());
        element("</g>");
        element("</svg>");
        return svg.toString();
    }

    /** A series that lacks a bar of another has no mean, which would be of other workloads. */
    private Optional<Double> mean(int index) {
        List<Optional<Double>> ratios = rows.stream()
                .filter(row -> row.ratios().stream().anyMatch(Optional::isPresent))
                .map(row -> row.ratios().get(index))
                .toList();
        return Figures.mean(ratios.stream().flatMap(Optional::stream))
                .filter(_ -> ratios.stream().allMatch(Optional::isPresent));
    }

    private void legend() {
        int top = PLOT_TOP - BAR - GAP;
        for (int index = 0; index < series.size(); index++) {
            int left = PLOT_LEFT + index * (PLOT_RIGHT - PLOT_LEFT) / Math.max(series.size(), COLOURS.size());
            bar(left, left + BAR, top, index);
            text(left + BAR + GAP / 2.0, top, "start", series.get(index));
        }
    }

    private void axis() {
        for (int power = least; power <= most; power++) {
            double x = position(power);
            String colour = power == 0 ? "#222" : "#ddd";
            element("<path d='M%.1f %dV%d' stroke='%s'/>", x, PLOT_TOP, plotBottom, colour);
            if (power % Math.ceilDiv(most - least, MAX_LABELS) == 0) {
                text(x, plotBottom + GAP / 2, "middle", (power < 0 ? "1/" : "") + (1L << Math.abs(power)) + "×");
            }
        }
    }

    private void row(int top, String name, List<Optional<Double>> ratios) {
        text(NAME_RIGHT, top + (series.size() - 1) * BAR / 2, "end", name);
        for (int index = 0; index < ratios.size(); index++) {
            if (ratios.get(index).isPresent()) {
                double ratio = ratios.get(index).get();
                double end = position(log2(ratio));
                int y = top + index * BAR;
                bar(Math.min(position(0), end), Math.max(position(0), end), y, index);
                text(end + (ratio < 1 ? -GAP : GAP) / 2.0, y, ratio < 1 ? "end" : "start", Figures.ratio(ratio));
            }
        }
    }

    private void bar(double left, double right, int top, int tool) {
        String colour = COLOURS.get(tool % COLOURS.size());
        element("<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>", left, top, right - left, BAR - 1, colour);
    }

    private void text(double x, int top, String anchor, String words) {
        String escaped = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        element("<text x='%.1f' y='%d' text-anchor='%s'>%s</text>", x, top + BASELINE, anchor, escaped);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private void element(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    private double position(double power) {
        return PLOT_LEFT + (power - least) / (most - least) * (PLOT_RIGHT - PLOT_LEFT);
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }
}
