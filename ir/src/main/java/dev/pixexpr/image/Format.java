package dev.pixexpr.image;

import java.io.Serializable;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A planar pixel format, named as in VapourSynth: {@code GRAY8}, {@code YUV420P10}, {@code RGBS} and so on.
 *
 * @param family what the planes mean
 * @param sample how every plane stores its samples
 * @param subsampleW log2 of the horizontal chroma subsampling
 * @param subsampleH log2 of the vertical chroma subsampling
 */
public record Format(ColorFamily family, SampleType sample, int subsampleW, int subsampleH) implements Serializable {
    private static final Pattern NAME = Pattern.compile("(GRAY|RGB|YUV(\\d{3})P)(\\d{1,2}|H|S)");

    /** The usual names of subsamplings, and their two logarithms as the digits of a number. */
    private static final Map<String, Integer> SUBSAMPLINGS =
            Map.of("444", 0, "440", 1, "422", 10, "420", 11, "411", 20, "410", 22);

    /** Checks that the subsampling exists and suits the family. */
    public Format {
        int subsampling = 10 * subsampleW + subsampleH;
        if (subsampleH < 0 || subsampleH > 2 || !SUBSAMPLINGS.containsValue(subsampling)) {
            throw new IllegalArgumentException("chroma subsampling is 4:4:4, 4:4:0, 4:2:2, 4:2:0, 4:1:1 or 4:1:0");
        }
        if (family != ColorFamily.YUV && subsampling != 0) {
            throw new IllegalArgumentException("only YUV formats can be subsampled");
        }
    }

    /**
     * Returns the format of that name, in any letter case.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static Format of(String name) {
        Matcher parts = NAME.matcher(name.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw unknown(name);
        }
        ColorFamily family = parts.group(2) == null ? ColorFamily.valueOf(parts.group(1)) : ColorFamily.YUV;
        Integer subsampling = SUBSAMPLINGS.get(family == ColorFamily.YUV ? parts.group(2) : "444");
        if (subsampling == null) {
            throw unknown(name);
        }
        SampleType sample = switch (parts.group(3)) {
            case "H" -> SampleType.HALF;
            case "S" -> SampleType.FLOAT;
            case String digits -> {
                int counted = family == ColorFamily.RGB ? 3 : 1;
                int total = Integer.parseInt(digits);
                if (total % counted != 0 || total < 8 * counted || total > 32 * counted) {
                    throw unknown(name);
                }
                yield SampleType.integer(total / counted);
            }
        };
        return new Format(family, sample, subsampling / 10, subsampling % 10);
    }

    private static IllegalArgumentException unknown(String name) {
        return new IllegalArgumentException("`" + name
                + "` is not a format; formats have names such as GRAY8, GRAY16, GRAYS, RGB24, RGB48, RGBS, YUV420P8"
                + " and YUV444PS");
    }

    /** Returns 1 or 3. */
    public int planeCount() {
        return family == ColorFamily.GRAY ? 1 : 3;
    }

    /** Returns this format with another type of sample. */
    public Format withSample(SampleType other) {
        return new Format(family, other, subsampleW, subsampleH);
    }

    /** Returns the name that {@link #of} takes. */
    @Override
    public String toString() {
        String depth = sample.isFloat()
                ? (sample.bits() == 16 ? "H" : "S")
                : String.valueOf(sample.bits() * (family == ColorFamily.RGB ? 3 : 1));
        if (family != ColorFamily.YUV) {
            return family + depth;
        }
        return SUBSAMPLINGS.entrySet().stream()
                .filter(entry -> entry.getValue() == 10 * subsampleW + subsampleH)
                .map(entry -> "YUV" + entry.getKey() + "P" + depth)
                .findFirst()
                .orElseThrow();
    }
}
