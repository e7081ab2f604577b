package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Animation;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Projection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options of ffmpeg for one kind of file: the user's, over defaults that keep what the file can keep.
 *
 * @param extension of the file
 * @param given the user's, without their dashes; one without a value has an empty one
 */
record EncoderOptions(String extension, Map<String, String> given) {
    private static final Pattern CODEC = Pattern.compile("vcodec|(c|codec)(:v.*)?");
    private static final Pattern FILTER = Pattern.compile("vf|filter(:v.*)?");
    private static final Pattern RATE = Pattern.compile("(r|fpsmax|fps_mode|vsync|enc_time_base)(:v.*)?");

    /** What only a lossy encoder takes, so that the container's usual one is meant. */
    private static final Pattern QUALITY = Pattern.compile(
            "(crf|qp|q|qscale|b|vb|maxrate|quality|global_quality|lossless|preset|tune|profile|x26[45].*)(:v.*)?");

    /** Returns the value of an option of the video stream, or null. */
    @Nullable
    String get(String name) {
        return find(Pattern.compile(name + "(:v.*)?"));
    }

    private @Nullable String find(Pattern name) {
        return given.entrySet().stream()
                .filter(option -> name.matcher(option.getKey()).matches())
                .map(Map.Entry::getValue)
                .reduce((_, later) -> later)
                .orElse(null);
    }

    @Nullable
    String codec() {
        return find(CODEC);
    }

    @Nullable
    String filter() {
        return find(FILTER);
    }

    /** Returns whether the user leaves the times of the frames to ffmpeg. */
    boolean setsRate() {
        return find(RATE) != null;
    }

    /** Returns whether the file gets a colour profile, Exif and XMP, once ffmpeg has written it. */
    boolean takesMetadata() {
        return extension.matches("webp|avif");
    }

    /** Returns whether we make the palettes of a GIF. */
    boolean needsPalette() {
        String own = filter();
        return extension.equals("gif")
                && (get("pix_fmt") == null || "pal8".equals(get("pix_fmt")))
                && (own == null || !own.contains("paletteuse"));
    }

    boolean choosesCodec(Origin.Kind kind) {
        return switch (kind) {
            case AUDIO -> find(Pattern.compile("acodec|(c|codec):a.*")) != null;
            case SUBTITLE -> find(Pattern.compile("scodec|(c|codec):s.*")) != null;
            case VIDEO, COVER, ATTACHMENT, DATA -> false;
        };
    }

    boolean leavesOut(Origin.Kind kind) {
        return switch (kind) {
            case AUDIO -> given.containsKey("an");
            case SUBTITLE -> given.containsKey("sn");
            case DATA -> given.containsKey("dn");
            case VIDEO, COVER, ATTACHMENT -> false;
        };
    }

    /** Returns all the options but the filter. */
    List<String> arguments(Header header) {
        Map<String, String> options = new LinkedHashMap<>();
        boolean isLossless = find(QUALITY) == null && (find(CODEC) == null || extension.equals("webp"));
        if (isLossless && extension.matches("mkv|nut|avi")) {
            options.put("c:v", "ffv1");
        } else if (extension.equals("webp") && (isLossless || "1".equals(get("lossless")))) {
            options.putAll(Map.of("lossless", "1", "pix_fmt", "bgra"));
        }
        Animation animation = header.display().animation();
        if (animation != null) {
            options.putAll(playing(animation));
        }
        if (extension.equals("gif")) {
            // Each frame has its own palette, so its numbers say nothing of the frame before.
            options.put("gifflags", "0");
        }
        Origin origin = header.origin();
        if (extension.matches("mp4|mov|m4v")
                && origin != null
                && origin.tags().keySet().stream().anyMatch(name -> name.contains("."))) {
            // Such as com.apple.quicktime.make.
            options.put("movflags", "+use_metadata_tags");
        }
        if (extension.equals("mp4") && !header.projection().equals(Projection.FLAT)) {
            // Its boxes are in no standard.
            options.put("strict", "unofficial");
        }
        given.forEach((name, value) -> {
            if (!FILTER.matcher(name).matches()) {
                // The later of two options wins, and flags add up.
                String usual = options.remove(name);
                options.put(name, usual != null && name.equals("movflags") ? value + usual : value);
            }
        });
        List<String> arguments = new ArrayList<>();
        options.forEach(
                (name, value) -> arguments.addAll(value.isEmpty() ? List.of("-" + name) : List.of("-" + name, value)));
        return arguments;
    }

    private Map<String, String> playing(Animation animation) {
        int plays = animation.plays();
        return switch (extension) {
            // GIF counts repeats, and hundredths of a second.
            case "gif" ->
                Map.of(
                        "loop",
                                Integer.toString(
                                        plays == 0 ? 0 : plays == 1 ? -1 : Math.min(plays - 1, Character.MAX_VALUE)),
                        "final_delay",
                                Long.toString(
                                        Math.min(Math.round(animation.lastSeconds() * 100), Character.MAX_VALUE)));
            case "apng" ->
                Map.of("plays", Integer.toString(plays), "final_delay", Double.toString(animation.lastSeconds()));
            case "webp" -> Map.of("loop", Integer.toString(plays));
            default -> Map.of();
        };
    }
}
