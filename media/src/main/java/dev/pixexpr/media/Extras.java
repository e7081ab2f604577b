package dev.pixexpr.media;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides about what an input has beside its frames and an output cannot keep. An output that would pass for a whole
 * copy is refused. To write a film as pictures or as a bare stream is to ask for its frames alone, and gets a warning.
 */
public final class Extras {
    /** The kinds of file that hold other streams beside their frames. */
    private static final Pattern FILMS = Pattern.compile(
            "mkv|webm|mp4|m4v|mov|3gp|avi|nut|ts|mts|m2ts|mpe?g|vob|flv|wmv|asf|og[gv]|mxf|m3u8|mpd|dv");

    private final String extension;
    private final boolean takesFramesAlone;
    private final boolean areDropped;
    private final Consumer<String> warnings;

    /**
     * Decides for one output.
     *
     * @param areDropped whether the user has accepted the loss
     */
    public Extras(String extension, Header header, boolean areDropped, Consumer<String> warnings) {
        this.extension = extension;
        this.areDropped = areDropped;
        this.warnings = warnings;
        takesFramesAlone = header.origin() != null && !FILMS.matcher(extension).matches();
    }

    /** Hears that the output has no place for something, which these other kinds of file have. */
    public void lose(String what, String... kinds) throws Refusal {
        List<String> others =
                Stream.of(kinds).filter(kind -> !kind.equals(extension)).toList();
        report("it has no place for the input's " + what, others);
    }

    /** Hears of the streams that the output has no place for, if there are any. */
    public void lose(List<Origin.Track> streams) throws Refusal {
        if (!streams.isEmpty()) {
            boolean hasData = streams.stream().anyMatch(stream -> stream.kind() == Origin.Kind.DATA);
            lose(
                    streams.stream().map(Origin.Track::toString).collect(Collectors.joining(", ")),
                    hasData ? new String[0] : new String[] {"mkv"});
        }
    }

    /** Hears of a picture's metadata, of which no output keeps what is bound to the old samples. */
    public void check(Metadata metadata) throws Refusal {
        List<MetadataBlock> bound = metadata.blocks(MetadataBlock.Role.BOUND);
        if (!bound.isEmpty()) {
            report(
                    "the input's " + bound.stream().map(MetadataBlock::name).collect(Collectors.joining(" and "))
                            + " cannot go with new samples",
                    List.of());
        }
    }

    /** Tells of something that is no reason to refuse. */
    public void warn(String warning) {
        if (!areDropped) {
            warnings.accept(warning);
        }
    }

    private void report(String loss, List<String> kinds) throws Refusal {
        if (areDropped || takesFramesAlone) {
            warn(loss);
        } else if (kinds.isEmpty()) {
            throw new Refusal(loss, new Remedy.DropExtras());
        } else {
            throw new Refusal(loss, new Remedy.WriteAs(kinds), new Remedy.DropExtras());
        }
    }
}
