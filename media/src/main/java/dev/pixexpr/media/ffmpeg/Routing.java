package dev.pixexpr.media.ffmpeg;

import dev.pixexpr.media.Extras;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.ffmpeg.Companions.Route;
import dev.pixexpr.media.ffmpeg.Companions.Way;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the way into the output for each other stream of the input: as it is, or else converted, or else none. */
record Routing(Trials trials, Encoding bare, Companions none) {
    /** Returns the streams, each by the best way. */
    Companions hopeful(List<Origin.Track> wanted) throws IOException {
        List<Route> routes = new ArrayList<>();
        for (Origin.Track track : wanted) {
            routes.add(new Route(track, ways(track).getFirst()));
        }
        return none.with(routes);
    }

    /** Tries the streams one by one, and says what becomes of those that cannot be copied. */
    Companions oneByOne(List<Origin.Track> wanted, Extras extras) throws IOException {
        List<Route> routes = new ArrayList<>();
        List<Origin.Track> lost = new ArrayList<>();
        Map<String, Optional<Way>> found = new HashMap<>();
        for (Origin.Track track : wanted) {
            String kind = track.kind() + (track.kind() == Origin.Kind.COVER ? " " + track.index() : track.codec());
            Optional<Way> way = found.containsKey(kind) ? found.get(kind) : way(track, routes);
            found.put(kind, way);
            way.ifPresentOrElse(chosen -> routes.add(new Route(track, chosen)), () -> lost.add(track));
            if (way.isPresent()
                    && !way.get().equals(Way.COPY)
                    && track.kind() != Origin.Kind.SUBTITLE
                    && track.kind() != Origin.Kind.COVER
                    && !bare.options().choosesCodec(track.kind())) {
                extras.warn("it cannot hold the " + track + " as it is, so ffmpeg encodes that anew; .mkv can");
            }
        }
        extras.lose(lost);
        return none.with(routes);
    }

    private Optional<Way> way(Origin.Track track, List<Route> earlier) throws IOException {
        for (Way way : ways(track)) {
            Companions tried = none.with(Stream.concat(earlier.stream(), Stream.of(new Route(track, way)))
                    .toList());
            Trials.Result result = trials.run(bare.withCompanions(tried));
            if (result instanceof Trials.Result.Stored(Probe stored) && holds(stored, tried)) {
                return Optional.of(way);
            }
            if (result instanceof Trials.Result.Failed(String complaint)
                    && bare.options().choosesCodec(track.kind())) {
                throw new Refusal("it cannot hold the " + track + " as asked: " + complaint);
            }
        }
        return Optional.empty();
    }

    private List<Way> ways(Origin.Track track) throws IOException {
        if (bare.options().choosesCodec(track.kind())) {
            return List.of(new Way.Usual());
        }
        return switch (track.kind()) {
            case VIDEO, AUDIO -> List.of(Way.COPY, new Way.Usual());
            case SUBTITLE -> List.of(Way.COPY, new Way.Usual(), new Way.Codec("mov_text"));
            case COVER ->
                List.of(
                        bare.options().extension().equals("mkv")
                                ? new Way.Attach(trials.extract(none.origin(), track))
                                : Way.COPY);
            case ATTACHMENT, DATA -> List.of(Way.COPY);
        };
    }

    /** A transport stream takes any audio, as private data that players do not know. */
    static boolean holds(Probe stored, Companions companions) {
        boolean isUnnamed = stored.container().equals("mpegts")
                && stored.report().streams().stream()
                        .anyMatch(stream -> stream.codecType().equals("audio")
                                && stream.codecTagString().equals("[6][0][0][0]"));
        return !isUnnamed
                && kinds(stored.origin().others().stream())
                        .equals(kinds(companions.routes().stream().map(Route::track)));
    }

    private static List<Origin.Kind> kinds(Stream<Origin.Track> tracks) {
        return tracks.map(Origin.Track::kind).sorted().toList();
    }
}
