package dev.pixexpr.media;

import dev.pixexpr.image.Format;
import java.io.Serializable;
import java.util.List;

/** A way out of a {@link Refusal}. Each host puts it in the words of its own options. */
public sealed interface Remedy extends Serializable {
    /** Write another kind of file, known by its extension without the dot. */
    record WriteAs(List<String> extensions) implements Remedy {
        public WriteAs(String... extensions) {
            this(List.of(extensions));
        }
    }

    /** Compute another format, with a program that scales the values to it if need be. */
    record UseFormat(Format format, boolean needsScaling) implements Remedy {}

    /** Convert an input, counted from 0, so that it looks the same in another format. */
    record Convert(int input, Format format) implements Remedy {}

    /** Leave out alpha. */
    record DropAlpha() implements Remedy {}

    /** Leave out what the output cannot keep: see {@link Extras}. */
    record DropExtras() implements Remedy {}

    /** Leave a part of the input behind. */
    record Drop(ReadOptions.Part part) implements Remedy {}

    /** Read only that many of the input's bands. */
    record ChooseBands(int count) implements Remedy {}

    /** Read only one of the input's pages. */
    record ChoosePage() implements Remedy {}

    /** Give ffmpeg's encoder an option. */
    record Encode(String option, String value) implements Remedy {}

    /** Pass over the files that an earlier run has done. */
    record Resume() implements Remedy {}

    /** Replace the files that exist. */
    record Overwrite() implements Remedy {}

    /** Write numbered files. */
    record NumberFiles() implements Remedy {}

    /** Write a single frame. */
    record OneFrame() implements Remedy {}

    /** Show the frames one after another at a constant rate, whatever their times. */
    record Retime(Ratio rate) implements Remedy {}

    /** Say the format and size of a file of bare planes. */
    record DescribeRaw(String file) implements Remedy {}

    /** Do something that needs no option, such as {@code install ffmpeg 7.1 or later}. */
    record Other(String advice) implements Remedy {}
}
