package dev.pixexpr.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.media.tags.Directory;
import dev.pixexpr.media.tags.Field;
import dev.pixexpr.media.tags.Tag;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the JPEG pictures that cameras put in data of their own form, where they would show what a program has removed. */
public final class Previews {
    /** The start of a picture, and of its first segment: tables, or a header. */
    private static final Pattern START = Pattern.compile(
            "\\xff\\xd8\\xff(?:[\\xc4\\xdb][\\x00\\x01]|[\\xc0\\xe0]\\x00|\\xe1..Exif)", Pattern.DOTALL);

    private static final String SCAN = "\u00ff\u00da";
    private static final String END = "\u00ff\u00d9";

    private Previews() {}

    /** Returns whether a picture starts in the data. */
    public static boolean areIn(byte[] data) {
        return START.matcher(new String(data, ISO_8859_1)).find();
    }

    /** Fills those of a maker note with zeros, so that all else in it stays at its offset. */
    static void blankIn(Directory tags) {
        Directory exif = tags.children().get(Tag.EXIF);
        if (exif != null) {
            exif.fields()
                    .computeIfPresent(
                            Tag.MAKER_NOTE, (_, note) -> new Field(note.type(), blanked(note.data()), note.place()));
        }
    }

    private static byte[] blanked(byte[] data) {
        byte[] blanked = data.clone();
        String text = new String(data, ISO_8859_1);
        Matcher start = START.matcher(text);
        for (int at = 0; start.find(at); ) {
            int scan = text.indexOf(SCAN, start.end());
            if (scan < 0) {
                break;
            }
            int end = text.indexOf(END, scan);
            at = end < 0 ? data.length : end + END.length();
            Arrays.fill(blanked, start.start(), at, (byte) 0);
        }
        return blanked;
    }
}
