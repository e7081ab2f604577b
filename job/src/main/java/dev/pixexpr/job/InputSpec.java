package dev.pixexpr.job;

import dev.pixexpr.image.Format;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.Plane;
import dev.pixexpr.image.Property;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Coding;
import dev.pixexpr.media.Conversion;
import dev.pixexpr.media.Flattening;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.IoErrors;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Rows;
import dev.pixexpr.media.SignalRange;
import dev.pixexpr.media.files.Inputs;
import dev.pixexpr.media.files.Location;
import dev.pixexpr.media.io.View;
import dev.pixexpr.resource.Resources;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One input of a job.
 *
 * @param options what to read of its file
 * @param takesAlpha whether its frames are the file's alpha, as gray
 * @param format what it is converted to, or null
 * @param properties what each of its frames gets
 */
public record InputSpec(
        Location location,
        ReadOptions options,
        boolean takesAlpha,
        @Nullable Format format,
        Map<String, Property> properties)
        implements Serializable {
    /** Returns an input that is read whole. */
    public static InputSpec of(Location location) {
        return new InputSpec(location, ReadOptions.DEFAULT, false, null, Map.of());
    }

    /** Returns this input for another file. */
    public InputSpec at(Location other) {
        return new InputSpec(other, options, takesAlpha, format, properties);
    }

    /** Opens the inputs and reads their headers. One that is converted gets the range and the matrix of the first of its new family. */
    public static List<Window> open(List<InputSpec> specs, Inputs opener, Resources resources) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (InputSpec spec : specs) {
            inputs.add(spec.named(() -> spec.chosen(resources.add(opener.open(spec.location, spec.options)))));
        }
        List<Window> windows = new ArrayList<>();
        for (InputSpec spec : specs) {
            Input input = inputs.get(windows.size());
            Format format = spec.format;
            Input converted = format == null ? input : spec.named(() -> converted(input, format, inputs));
            windows.add(resources.add(new Window(Inputs.label(spec.location), converted, spec.properties)));
        }
        return windows;
    }

    private interface Opening {
        Input open() throws IOException;
    }

    private Input named(Opening opening) throws IOException {
        try {
            return opening.open();
        } catch (IOException e) {
            throw IoErrors.reading(Inputs.label(location), e);
        }
    }

    private Input chosen(Input input) {
        return takesAlpha ? alphaOf(input) : input;
    }

    /** A file without alpha is opaque, so that one program serves files of both kinds. */
    private static Input alphaOf(Input input) {
        Header header = input.header();
        FrameType type = Picture.grayType(header.type().plane(0));
        Header gray = header.withPictures(type, Alpha.NONE, 0, Metadata.NONE).withRange(SignalRange.FULL);
        return new View(input, gray, picture -> {
            Plane alpha = picture.alpha();
            if (alpha == null) {
                alpha = Picture.plane(type.plane(0));
                Rows.map(alpha, alpha, _ -> picture.opaque());
            }
            return new Picture(Frame.wrap(type, List.of(alpha)), null).withTiming(picture.timing());
        });
    }

    private static Input converted(Input source, Format format, List<Input> all) throws Refusal {
        Input input = flattened(source);
        Header model = all.stream()
                .map(Input::header)
                .filter(header -> header.type().format().family() == format.family())
                .findFirst()
                .orElse(input.header());
        Conversion conversion = new Conversion(input.header(), format, model);
        return new View(input, conversion.header(), conversion::apply);
    }

    /** Inks become colours, and missing cells alpha, since their mark would not survive a conversion. */
    private static Input flattened(Input input) throws Refusal {
        Coding coding = input.header().metadata().coding();
        if (!coding.isCmyk() && (coding.noData() == null || input.header().extraBands() > 0)) {
            return input;
        }
        Flattening flattening = Flattening.of(input.header());
        return new View(input, flattening.header(), flattening::flatten);
    }
}
