package dev.pixexpr.job.folder;

import dev.pixexpr.media.Refusal;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of names, such as {@code photos/2025-??/*.{jpg,png}}. The case of letters does not count. */
public final class NamePattern {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private final String folder;
    private final PathMatcher matcher;
    private final int depth;

    private NamePattern(String folder, String glob) {
        this.folder = folder;
        // To Java, two stars before a slash are one folder at the least.
        matcher = FileSystems.getDefault()
                .getPathMatcher("glob:" + glob.toLowerCase(Locale.ROOT).replace("**/", "{,**/}"));
        depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
    }

    /** Returns the pattern that a text is, if it has a wildcard. */
    static Optional<NamePattern> parse(String text) throws Refusal {
        Matcher wildcard = WILDCARD.matcher(text);
        if (!wildcard.find()) {
            return Optional.empty();
        }
        int start = text.lastIndexOf('/', wildcard.start()) + 1;
        try {
            return Optional.of(new NamePattern(text.substring(0, start), text.substring(start)));
        } catch (PatternSyntaxException e) {
            throw new Refusal(text + " is neither a file nor a pattern: " + e.getDescription());
        }
    }

    /** Returns the folder before the first wildcard, to which the names are relative. It is empty or ends with a slash. */
    String folder() {
        return folder;
    }

    /** Returns how many parts a name can have. */
    public int depth() {
        return depth;
    }

    /** Returns whether it takes the file of that name. */
    public boolean matches(String name) {
        return matcher.matches(Path.of(name.toLowerCase(Locale.ROOT)));
    }
}
