package dev.pixexpr.cli.usage;

import dev.pixexpr.image.Format;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;

/** Puts the ways out of a failure in the words of the command line's options. */
public final class Remedies {
    private Remedies() {}

    /** Returns the failure as a sentence, with what to do about it. */
    public static String describe(IOException failure) {
        String reason = IoErrors.describe(failure);
        if (failure instanceof Refusal refusal && !refusal.remedies().isEmpty()) {
            return reason + "; "
                    + list(refusal.remedies().stream().map(Remedies::words).toList(), ", or ");
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FileAlreadyExistsException) {
                return reason + "; use --overwrite to replace it";
            }
        }
        return reason;
    }

    private static String words(Remedy remedy) {
        return switch (remedy) {
            case Remedy.WriteAs(List<String> extensions) ->
                "write " + list(extensions.stream().map(kind -> "." + kind).toList(), " or ");
            case Remedy.UseFormat(Format format, boolean needsScaling) ->
                (needsScaling ? "scale the values and " : "") + "use --format " + format;
            case Remedy.Convert(int input, Format format) ->
                "use --convert " + (input < 3 ? String.valueOf("xyz".charAt(input)) : "src" + input) + "=" + format;
            case Remedy.DropAlpha _ -> "use --drop-alpha";
            case Remedy.DropExtras _ -> "accept the loss with --drop-extras";
            case Remedy.Drop(ReadOptions.Part part) ->
                switch (part) {
                    case METADATA -> "use --drop-metadata";
                    case PROFILE -> "use --drop-profile";
                    case NO_DATA -> "read them as samples with --take x=no-nodata";
                };
            case Remedy.ChooseBands(int count) -> "choose bands, as in --take x=bands:" + (count == 1 ? "0" : "0,1,2");
            case Remedy.ChoosePage _ -> "choose one, as in --take x=page:0";
            case Remedy.Encode(String option, String value) -> "use --encode " + option + "=" + value;
            case Remedy.Resume _ -> "use --resume to go on with an earlier run";
            case Remedy.Overwrite _ -> "use --overwrite to replace what is there";
            case Remedy.NumberFiles _ -> "number the files, as in out%04d.png";
            case Remedy.OneFrame _ -> "choose one frame with --frames N";
            case Remedy.Retime(Ratio rate) ->
                "give up the times with --rate "
                        + rate.toString().replaceAll(":1$", "").replace(':', '/');
            case Remedy.DescribeRaw(String file) -> "name it as raw:FORMAT:WxH:" + file;
            case Remedy.Other(String advice) -> advice;
        };
    }

    private static String list(List<String> items, String beforeLast) {
        return items.size() == 1
                ? items.getFirst()
                : String.join(", ", items.subList(0, items.size() - 1)) + beforeLast + items.getLast();
    }
}
