package dev.pixexpr.job.folder;

import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of a collection's files, which are relative to its folder and have {@code /} between their parts. */
public final class Names {
    private static final Set<String> MEDIA =
            Set.of(("png apng jpg jpeg jpe jfif mpo tif tiff webp avif heic heif jxl jp2 j2k gif bmp tga"
                            + " pbm pgm ppm pam pnm pfm exr hdr dpx sgi qoi"
                            + " y4m mkv webm mp4 m4v mov avi nut mxf mpg mpeg ts mts m2ts vob wmv flv ogv 3gp dv mjpeg mjpg h264 h265 hevc ivf")
                    .split(" ", -1));

    private Names() {}

    /** Returns whether a name is that of a picture or a video. What macOS puts beside each file is not. */
    public static boolean isMedia(String name) {
        return MEDIA.contains(extension(name).toLowerCase(Locale.ROOT))
                && !name.startsWith("._", name.lastIndexOf('/') + 1);
    }

    /** Returns the name of an input's output, with another extension if one is given. */
    public static String output(String input, @Nullable String extension) {
        return extension == null ? input : stem(input) + "." + extension;
    }

    /** Refuses inputs of which two would get one output. */
    static void checkOutputs(Collection<String> inputs, @Nullable String extension) throws Refusal {
        Map<String, String> sources = new HashMap<>();
        for (String input : extension == null ? List.<String>of() : inputs) {
            String other = sources.put(output(input, extension), input);
            if (other != null) {
                throw new Refusal(
                        other + " and " + input + " would both be written as " + output(input, extension),
                        new Remedy.Other("rename one"),
                        new Remedy.Other(
                                "choose one kind with a pattern such as 'FOLDER/**/*." + extension(input) + "'"));
            }
        }
    }

    /** Returns what follows the last dot of the last part, which may be nothing. */
    public static String extension(String name) {
        return name.substring(Math.min(stem(name).length() + 1, name.length()));
    }

    static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
    }
}
