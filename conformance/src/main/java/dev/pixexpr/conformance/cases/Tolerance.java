package dev.pixexpr.conformance.cases;

/**
 * How near a number must be to the one that is expected.
 *
 * @param absolute the error allowed at any size
 * @param relative the further error allowed, as a share of the expected value
 * @param exact whether the bits must match, which tells 0 from -0 and one NaN from another
 */
public record Tolerance(double absolute, double relative, boolean exact) {
    /** The same bits. */
    public static final Tolerance EXACT = new Tolerance(0, 0, true);

    boolean accepts(double wanted, double got) {
        if (Double.doubleToRawLongBits(wanted) == Double.doubleToRawLongBits(got)) {
            return true;
        }
        if (Double.isNaN(wanted) || Double.isNaN(got) || wanted == got) {
            return !exact && Double.isNaN(wanted) == Double.isNaN(got);
        }
        return Double.isFinite(wanted) && Math.abs(got - wanted) <= absolute + relative * Math.abs(wanted);
    }
}
