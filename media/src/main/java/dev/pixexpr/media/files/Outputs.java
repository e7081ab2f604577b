package dev.pixexpr.media.files;

import dev.pixexpr.image.ColorFamily;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Conversion;
import dev.pixexpr.media.Extras;
import dev.pixexpr.media.Flattening;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Output;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.Resolution;
import dev.pixexpr.media.ffmpeg.FfmpegWriter;
import dev.pixexpr.media.io.Adapter;
import dev.pixexpr.media.io.Descriptor;
import dev.pixexpr.media.io.Opacity;
import dev.pixexpr.media.io.Sequence;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.media.raw.RawOutput;
import dev.pixexpr.media.raw.Y4mHeader;
import dev.pixexpr.media.raw.Y4mOutput;
import dev.pixexpr.media.still.StillCodec;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Opens the outputs of one run by their names. The kind of each follows its extension, and {@code -} is standard output. */
public final class Outputs {
    static final Set<String> RAW_EXTENSIONS = Set.of("raw", "yuv");

    private final Staging staging;
    private final WritableByteChannel standardOutput;
    private final WriteOptions options;
    private final Consumer<String> warnings;
    private boolean standardOutputTaken;

    /** Makes an opener whose files wait in the staging area until they are complete. */
    public Outputs(
            Staging staging, WritableByteChannel standardOutput, WriteOptions options, Consumer<String> warnings) {
        this.staging = staging;
        this.standardOutput = standardOutput;
        this.options = options;
        this.warnings = warnings;
    }

    /** Returns whether a file of that name is written as JPEG. */
    public static boolean isJpeg(Path file) {
        return StillCodec.forExtension(Sequence.extension(file), null)
                .filter(StillCodec::isJpeg)
                .isPresent();
    }

    /** Returns what messages call an output. */
    public static String label(Location location) {
        return location.isStandardStream() ? "standard output" : location.name();
    }

    /**
     * Opens an output. Failures, now and later, do not name it.
     *
     * @throws Refusal if it cannot hold such pictures
     */
    public Output open(Location location, Header header) throws IOException {
        Set<String> said = ConcurrentHashMap.newKeySet();
        Consumer<String> named = warning -> {
            if (said.add(warning)) {
                warnings.accept(label(location) + ": " + warning);
            }
        };
        Extras extras = new Extras(Sequence.extension(location.path()), header, options.dropsExtras(), named);
        extras.check(header.metadata());
        // Each file of a sequence has metadata of its own.
        return new Adapter(withAlphaIfAble(location, header, extras, named), picture -> {
            extras.check(picture.metadata());
            return picture;
        });
    }

    /** Many files have alpha that hides nothing, so an output without alpha is refused only when a picture needs it. */
    private Output withAlphaIfAble(Location location, Header header, Extras extras, Consumer<String> warn)
            throws IOException {
        try {
            return open(location, header, extras, warn);
        } catch (Refusal refusal) {
            if (!header.hasAlpha() || !refusal.remedies().contains(new Remedy.DropAlpha())) {
                throw refusal;
            }
            return new Adapter(open(location, header.withAlpha(Alpha.NONE), extras, warn), picture -> {
                if (!Opacity.isOpaque(picture)) {
                    throw refusal;
                }
                return new Picture(picture.frame(), null, picture.bands(), picture.metadata(), picture.timing());
            });
        }
    }

    private Output open(Location location, Header header, Extras extras, Consumer<String> warn) throws IOException {
        Path path = location.path();
        String extension = Sequence.extension(path);
        boolean isStream = location.isStandardStream()
                || Staging.isSpecial(path)
                || Descriptor.of(path).isPresent();
        if (extension.isEmpty() && !isStream) {
            throw new Refusal("it needs an extension that says its kind, such as .png, .tif, .y4m or .mkv");
        }
        StillCodec codec =
                StillCodec.forExtension(extension, options.jpegQuality()).orElse(null);
        if (options.jpegQuality() != null
                && !(codec != null && codec.isJpeg() && options.encoder().isEmpty())) {
            throw new Refusal(
                    "a quality is for JPEG files, and other encoders have their own options",
                    new Remedy.Encode("crf", "18"));
        }
        boolean isY4m = extension.isEmpty() || extension.equals("y4m");
        boolean isRaw = RAW_EXTENSIONS.contains(extension);
        if (!isY4m && !isRaw && (codec == null || !options.encoder().isEmpty())) {
            return ffmpeg(location, header, extras, warn);
        }
        if (!options.encoder().isEmpty()) {
            throw new Refusal("it is not encoded, so it takes no option of an encoder");
        }
        Output output = codec != null
                ? stills(codec, location, header, warn)
                : isRaw ? raw(location, header) : y4m(location, header, warn);
        Origin origin = header.origin();
        extras.lose(origin == null ? List.of() : origin.others());
        return output;
    }

    /** Opens a file, or with {@code -} standard output. */
    public WritableByteChannel channel(Location location) throws IOException {
        if (!location.isStandardStream() && Descriptor.of(location.path()).orElse(0) != Descriptor.STANDARD_OUTPUT) {
            return staging.create(location.path());
        }
        if (standardOutputTaken) {
            throw new Refusal("another output is standard output too");
        }
        standardOutputTaken = true;
        return standardOutput;
    }

    private Output raw(Location location, Header header) throws IOException {
        if (header.hasAlpha()) {
            throw new Refusal(
                    "it holds only the planes of " + header.type().format() + ", and no alpha",
                    new Remedy.WriteAs("png", "tif", "mkv"),
                    new Remedy.DropAlpha());
        }
        return new RawOutput(channel(location));
    }

    private Output y4m(Location location, Header header, Consumer<String> warn) throws IOException {
        Flattening plain = Flattening.of(header);
        Y4mHeader.check(plain.header(), warn);
        return new Adapter(new Y4mOutput(channel(location), plain.header()), plain::flatten);
    }

    private Output stills(StillCodec codec, Location location, Header header, Consumer<String> warn)
            throws IOException {
        Format format = header.type().format();
        if (format.family() == ColorFamily.YUV) {
            SampleType sample = format.sample().bits() == Byte.SIZE || codec.isJpeg()
                    ? SampleType.U8
                    : format.sample().isFloat() ? SampleType.FLOAT : SampleType.U16;
            Conversion rgb = new Conversion(header, new Format(ColorFamily.RGB, sample, 0, 0), header);
            return new Adapter(stills(codec, location, rgb.header(), warn), rgb::apply);
        }
        Ratio aspect = header.display().aspect();
        if (aspect.isKnown() && aspect.value() != 1 && header.metadata().resolution() == null) {
            // Pixels that are wide lie less densely across.
            Resolution shape =
                    new Resolution((double) aspect.denominator(), (double) aspect.numerator(), Resolution.Unit.NONE);
            return new Adapter(
                    stills(
                            codec,
                            location,
                            header.withPictures(
                                    header.type(),
                                    header.alpha(),
                                    header.extraBands(),
                                    header.metadata().withResolution(shape)),
                            warn),
                    picture -> picture.withMetadata(picture.metadata().withResolution(shape)));
        }
        codec.check(header);
        Sequence files = location.sequence().orElse(null);
        return files == null
                ? codec.create(channel(location), header)
                : numbered(
                        files,
                        header,
                        new SequenceOutput(
                                files, header.firstNumber(), file -> codec.create(staging.create(file), header)),
                        warn);
    }

    private Output ffmpeg(Location location, Header header, Extras extras, Consumer<String> warn) throws IOException {
        if (Sequence.extension(location.path()).equals("exr") && header.hasAlpha()) {
            if (header.alpha() == Alpha.STRAIGHT) {
                throw new Refusal(
                        "its colours are taken as premultiplied by alpha, and these are not",
                        new Remedy.WriteAs("tif"),
                        new Remedy.DropAlpha());
            }
            return encoded(location, header, extras, warn);
        }
        Flattening plain = Flattening.of(header);
        return new Adapter(encoded(location, plain.header(), extras, warn), plain::flatten);
    }

    private Output encoded(Location location, Header header, Extras extras, Consumer<String> warn) throws IOException {
        Path path = location.path();
        if (Descriptor.of(path).isPresent()) {
            throw new Refusal(
                    "ffmpeg cannot write to an open descriptor", new Remedy.Other("name a file or a named pipe"));
        }
        String extension = Sequence.extension(path);
        FfmpegWriter writer = new FfmpegWriter(extension, header, options.encoder(), staging.scratch(), extras);
        Sequence files = location.sequence().orElse(null);
        if (files == null) {
            return writer.create(staging.claim(path));
        }
        Output output = writer.numbersFiles()
                ? writer.create(staging.claim(files.file(header.firstNumber())).resolveSibling(""), files)
                : new SequenceOutput(files, header.firstNumber(), file -> writer.create(staging.claim(file)));
        return numbered(files, header, output, warn);
    }

    private Output numbered(Sequence files, Header header, Output output, Consumer<String> warn) throws IOException {
        Path first = files.file(header.firstNumber());
        // A place that cannot be had is refused before any work is done.
        var _ = staging.check(first);
        if (!options.isPart()) {
            return new SequenceEnds(output, files, header.firstNumber(), staging);
        }
        if (Files.exists(first)) {
            warn.accept("only the chosen frames are replaced, and its other files stay as they are");
        }
        return output;
    }
}
