package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Display;
import dev.pixexpr.media.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What is copied from the file that the frames came from: its other streams, its chapters and its tags.
 *
 * @param routes the streams that are kept
 * @param seconds the length of the part that is taken, or infinity
 */
record Companions(Origin origin, List<Route> routes, double seconds) {
    /** The tags of the video stream that still hold once it is encoded anew. */
    private static final Set<String> VIDEO_TAGS =
            Set.of("title", "language", "timecode", "creation_time", "stereo_mode");

    /** More than any codec holds back to reorder them. */
    private static final int REORDERED_FRAMES = 64;

    /** How a stream gets into the output. */
    sealed interface Way {
        /** With an encoder, or {@code copy}. */
        record Codec(String name) implements Way {}

        /** With the encoder that the options name, or else the container's usual one. */
        record Usual() implements Way {}

        /** Matroska holds a cover as an attached file. */
        record Attach(Path file) implements Way {}

        Way COPY = new Codec("copy");
    }

    record Route(Origin.Track track, Way way) {}

    /** Returns those of a clip's origin, with no stream yet. */
    static Companions of(Origin origin, Display display) throws IOException {
        long last = origin.last();
        if (last == Origin.END
                || (origin.others().isEmpty() && origin.chapterStarts().isEmpty())) {
            return new Companions(origin, List.of(), Double.POSITIVE_INFINITY);
        }
        // The packets tell nothing if their times are given up, or if each may be a field or a frame.
        if (display.times() == Display.Times.IMPOSED || display.isInterlaced()) {
            return new Companions(
                    origin,
                    List.of(),
                    (last + 1 - origin.first()) / display.rate().value());
        }
        List<ToolInput.Span> frames =
                ToolInput.of(origin.file()).spans(origin.video().index(), last + REORDERED_FRAMES);
        double seconds = frames.size() > last + 1
                ? frames.get((int) last + 1).start()
                        - frames.get((int) origin.first()).start()
                : Double.POSITIVE_INFINITY;
        return new Companions(origin, List.of(), seconds);
    }

    Companions with(List<Route> others) {
        return new Companions(origin, others, seconds);
    }

    /** Returns whether only a part of the clip is taken. */
    boolean isCut() {
        return origin.first() > 0 || origin.last() != Origin.END;
    }

    /**
     * Where times may jump, ffmpeg counts them from the first of the streams that it uses. This further output uses the
     * same streams in the decoder and in the encoder.
     */
    static List<String> sameTimeline(Origin origin, int input) {
        return origin.mayJump() && !origin.others().isEmpty()
                ? List.of("-map", input + ":V?", "-map", input + ":a?", "-c", "copy", "-f", "null", "-")
                : List.of();
    }

    /** Subtitles have an input of their own: in search of the next, ffmpeg would write the audio far ahead of the video. */
    private int inputCount() {
        return routes.stream().anyMatch(route -> route.track.kind() == Origin.Kind.SUBTITLE) ? 2 : 1;
    }

    /** Returns the inputs that follow the frames. */
    List<String> inputs(boolean isTrial) {
        List<String> arguments = new ArrayList<>();
        for (int count = inputCount(); count > 0; count--) {
            arguments.addAll(isTrial ? List.of("-t", "1") : List.of());
            arguments.addAll(List.of("-protocol_whitelist", "file", "-i", "file:" + origin.file()));
        }
        return arguments;
    }

    /** Returns the output's options that the user's may override. */
    List<String> tags() {
        List<String> arguments =
                new ArrayList<>(List.of("-map_chapters", origin.chapterStarts().isEmpty() ? "-1" : "1"));
        arguments.addAll(List.of("-map_metadata:g", origin.tags().isEmpty() ? "-1" : "1:g"));
        origin.video().tags().forEach((name, value) -> {
            if (VIDEO_TAGS.contains(name.toLowerCase(Locale.ROOT))) {
                arguments.addAll(List.of("-metadata:s:0", name.toLowerCase(Locale.ROOT) + "=" + value));
            }
        });
        if (!origin.keepsTags()) {
            arguments.addAll(List.of("-map_metadata:s", "-1"));
            int index = 1;
            for (Route route : inOrder()) {
                String option = "-metadata:s:" + index++;
                route.track.tags().forEach((name, value) -> arguments.addAll(List.of(option, name + "=" + value)));
            }
        }
        return arguments;
    }

    /** ffmpeg numbers attached files last. */
    private List<Route> inOrder() {
        return routes.stream()
                .sorted(Comparator.comparing(route -> route.way instanceof Way.Attach))
                .toList();
    }

    /** Returns the options that add the streams, after the one of the frames. */
    List<String> streams() {
        List<String> arguments = new ArrayList<>();
        int index = 1;
        for (Route route : inOrder()) {
            Origin.Track track = route.track;
            List<String> map = List.of("-map", (track.kind() == Origin.Kind.SUBTITLE ? "2:" : "1:") + track.index());
            switch (route.way) {
                case Way.Codec(String name) -> {
                    arguments.addAll(map);
                    arguments.addAll(List.of("-c:" + index, name));
                }
                case Way.Usual _ -> arguments.addAll(map);
                case Way.Attach(Path file) -> {
                    String type = track.codec().replace("mjpeg", "jpeg");
                    String name = track.tags().getOrDefault("filename", "cover." + type.replace("jpeg", "jpg"));
                    arguments.addAll(
                            List.of("-attach", "file:" + file, "-metadata:s:" + index, "mimetype=image/" + type));
                    arguments.addAll(List.of("-metadata:s:" + index, "filename=" + name));
                }
            }
            index++;
        }
        return arguments;
    }

    /** Returns what follows the output. */
    List<String> furtherOutputs() {
        return IntStream.rangeClosed(1, routes.isEmpty() ? 0 : inputCount())
                .mapToObj(input -> sameTimeline(origin, input))
                .flatMap(List::stream)
                .toList();
    }
}
