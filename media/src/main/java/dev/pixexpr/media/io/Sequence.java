package dev.pixexpr.media.io;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of numbered files, such as {@code in%04d.png}.
 *
 * @param pattern the path as the user wrote it
 * @param prefix what comes before the number in a file's name
 * @param digits the width that the number is padded to with zeros
 * @param suffix what comes after it
 */
public record Sequence(Path pattern, String prefix, int digits, String suffix) {
    /** Names from web addresses, such as {@code my%20dog.png} and {@code %d0%9f.png}, hold no number. */
    private static final Pattern NAME =
            Pattern.compile("(.*)%(?:(0\\d{1,2})d|d(?!\\p{XDigit}%\\p{XDigit}{2}))(.*)", Pattern.DOTALL);

    /** How many files are decoded or encoded at once; each takes memory. */
    public static final int LANES = Math.min(8, Runtime.getRuntime().availableProcessors());

    public static Optional<Sequence> of(Path path) {
        Matcher parts = NAME.matcher(String.valueOf(path.getFileName()));
        if (!parts.matches()) {
            return Optional.empty();
        }
        int digits = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        return Optional.of(new Sequence(path, parts.group(1), digits, parts.group(3)));
    }

    /** Returns a file's extension, in lower case and without the dot. */
    public static String extension(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }

    public Path file(long number) {
        String text = Long.toString(number);
        return pattern.resolveSibling(prefix + "0".repeat(Math.max(0, digits - text.length())) + text + suffix);
    }

    /** Returns the file name in ffmpeg's notation. */
    public String forFfmpeg() {
        return prefix.replace("%", "%%") + "%0" + Math.max(digits, 1) + "d" + suffix.replace("%", "%%");
    }

    /** Returns the least, the greatest and the count of the numbers that exist. There is one, and no gap. */
    public LongSummaryStatistics scan() throws IOException {
        Pattern numbered = Pattern.compile(Pattern.quote(prefix) + "(\\d{1,18})" + Pattern.quote(suffix));
        LongSummaryStatistics numbers = new LongSummaryStatistics();
        try (DirectoryStream<Path> folder =
                Files.newDirectoryStream(pattern.toAbsolutePath().resolveSibling(""))) {
            for (Path entry : folder) {
                Matcher name = numbered.matcher(entry.getFileName().toString());
                if (name.matches() && file(Long.parseLong(name.group(1))).endsWith(entry.getFileName())) {
                    numbers.accept(Long.parseLong(name.group(1)));
                }
            }
        }
        if (numbers.getCount() == 0) {
            throw new IOException("no file has a name of that form");
        }
        boolean hasGap = numbers.getMax() - numbers.getMin() >= numbers.getCount();
        for (long number = numbers.getMin(); hasGap && number < numbers.getMax(); number++) {
            if (!Files.exists(file(number))) {
                throw new IOException("its numbers run from " + numbers.getMin() + " to " + numbers.getMax() + ", but "
                        + file(number) + " is missing");
            }
        }
        return numbers;
    }
}
