package dev.pixexpr.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The few changes that an XMP packet needs. They are made in its text, so that the rest stays byte for byte. */
final class Xmp {
    /** Thumbnails, and what announces the gain or depth map, the video or the unedited picture that a phone appends. */
    private static final String PICTURES =
            "(?:x[am]p:Thumbnails|Container:Directory|hdrgm:Version|G(?:Image|Depth):\\w+"
                    + "|GCamera:(?:MotionPhoto|MicroVideo)\\w*)";

    private static final Pattern PICTURE_PROPERTY = Pattern.compile(
            "<(" + PICTURES + ")\\b[^<>]*+(?<!/)>.*?(?:</\\1>|\\z)|\\s" + PICTURES + "=([\"']).*?\\2", Pattern.DOTALL);
    private static final Pattern ORIENTATION = Pattern.compile("(tiff:Orientation(?:>|=[\"']))[2-8]");
    private static final Pattern AXIS =
            Pattern.compile("(?<=tiff:)[XY](?=Resolution)|(?<=exif:Pixel)[XY](?=Dimension)");

    private Xmp() {}

    static byte @Nullable [] withoutPictures(byte @Nullable [] packet) {
        return edit(packet, text -> PICTURE_PROPERTY.matcher(text).replaceAll(""));
    }

    static byte @Nullable [] upright(byte @Nullable [] packet, boolean isTransposed) {
        return edit(packet, text -> {
            String upright = ORIENTATION.matcher(text).replaceAll("$11");
            return isTransposed
                    ? AXIS.matcher(upright).replaceAll(axis -> axis.group().equals("X") ? "Y" : "X")
                    : upright;
        });
    }

    private static byte @Nullable [] edit(byte @Nullable [] packet, UnaryOperator<String> change) {
        return packet == null
                ? null
                : change.apply(new String(packet, ISO_8859_1)).getBytes(ISO_8859_1);
    }
}
