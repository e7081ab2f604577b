package dev.pixexpr.media;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * The file that a clip's frames come from, and what else it holds. An output copies that from there.
 *
 * @param file its absolute path
 * @param mayJump whether its kind of container lets time stamps jump, as broadcasts do
 * @param keepsTags whether the streams' tags are all copied, and not only those that a track still lists
 * @param tags those of the whole file
 * @param chapterStarts in seconds
 * @param video the stream that is read
 * @param projection that of its frames
 * @param others the remaining streams
 * @param first the first frame that is taken
 * @param last the last, or {@link #END}
 */
public record Origin(
        Path file,
        boolean mayJump,
        boolean keepsTags,
        Map<String, String> tags,
        List<Double> chapterStarts,
        Track video,
        Projection projection,
        List<Track> others,
        long first,
        long last) {
    public static final long END = -1;

    /** The tags by which a player finds, chooses and shows a stream. */
    private static final List<String> NEEDED_TAGS =
            List.of("filename", "mimetype", "language", "stereo_mode", "alpha_mode");

    /** What a stream holds. */
    public enum Kind {
        VIDEO,
        AUDIO,
        SUBTITLE,
        COVER,
        ATTACHMENT,
        DATA
    }

    /** A stream, with ffmpeg's name for its codec. */
    public record Track(int index, Kind kind, String codec, Map<String, String> tags) {
        private Track withoutTags() {
            Map<String, String> needed = new TreeMap<>();
            NEEDED_TAGS.stream().filter(tags::containsKey).forEach(name -> needed.put(name, tags.get(name)));
            return new Track(index, kind, codec, needed);
        }

        @Override
        public String toString() {
            return kind.name().toLowerCase(Locale.ROOT) + " stream " + index + " (" + codec + ")";
        }
    }

    /** Returns this for a part of the clip. */
    public Origin cut(long from, long to) {
        return new Origin(file, mayJump, keepsTags, tags, chapterStarts, video, projection, others, from, to);
    }

    /** Returns this without tags, chapters and data streams, in which cameras log their place. */
    Origin withoutTags() {
        List<Track> streams = others.stream()
                .filter(track -> track.kind != Kind.DATA)
                .map(Track::withoutTags)
                .toList();
        return new Origin(
                file, mayJump, false, Map.of(), List.of(), video.withoutTags(), projection, streams, first, last);
    }
}
