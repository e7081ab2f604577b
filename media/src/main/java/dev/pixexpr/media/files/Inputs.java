package dev.pixexpr.media.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Input;
import dev.pixexpr.media.ReadOptions;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.ffmpeg.FfmpegInput;
import dev.pixexpr.media.io.Descriptor;
import dev.pixexpr.media.io.Sequence;
import dev.pixexpr.media.io.Staging;
import dev.pixexpr.media.raw.BlankInput;
import dev.pixexpr.media.raw.RawInput;
import dev.pixexpr.media.raw.Y4mHeader;
import dev.pixexpr.media.raw.Y4mInput;
import dev.pixexpr.media.still.Stills;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens an input by its name. A file's kind follows its content, not its extension. */
public final class Inputs {
    private static final Pattern BLANK =
            Pattern.compile("blank:([^:]*):(\\d{1,9})[xX](\\d{1,9})(?::0*([1-9]\\d{0,17}))?");
    private static final Pattern RAW = Pattern.compile("raw:([^:]*):(\\d{1,9})[xX](\\d{1,9}):(.+)", Pattern.DOTALL);

    private final ReadableByteChannel standardInput;
    private final Consumer<String> warnings;
    private boolean standardInputTaken;

    /** Makes an opener for one run, in which standard input can serve once. */
    public Inputs(ReadableByteChannel standardInput, Consumer<String> warnings) {
        this.standardInput = standardInput;
        this.warnings = warnings;
    }

    /** Returns what messages call an input or its file. */
    public static String label(Location location) {
        String name = location.name();
        if (location.file() != null) {
            return name;
        }
        Matcher raw = RAW.matcher(name);
        String path = raw.matches() ? raw.group(4) : name;
        return path.equals("-") ? "standard input" : path;
    }

    /** Opens an input and reads its header. Failures, now and later, do not name it. */
    public Input open(Location location, ReadOptions options) throws IOException {
        Input input = whole(location, options);
        try {
            return options.select(input);
        } catch (Refusal e) {
            input.close();
            throw e;
        }
    }

    private Input whole(Location location, ReadOptions options) throws IOException {
        Consumer<String> named = warning -> warnings.accept(label(location) + ": " + warning);
        if (location.file() != null) {
            return file(location.path(), options, named);
        }
        String name = location.name();
        if (name.startsWith("blank:")) {
            Matcher blank = match(BLANK, name, "blank:FORMAT:WxH[:FRAMES], such as blank:GRAY8:640x480:100");
            return new BlankInput(
                    Header.plain(type(blank), blank.group(4) == null ? 1 : Long.parseLong(blank.group(4))));
        }
        if (name.startsWith("raw:")) {
            Matcher raw = match(RAW, name, "raw:FORMAT:WxH:PATH, such as raw:YUV420P8:640x480:in.raw");
            FrameType type = type(raw);
            return stream(Location.named(raw.group(4)), (channel, file) -> new RawInput(channel, file, type));
        }
        Path path = Path.of(name);
        // A pipe cannot be looked into and then read again.
        if (name.equals("-") || Staging.isSpecial(path)) {
            return y4m(location, named);
        }
        Optional<Sequence> sequence = Files.exists(path) ? Optional.empty() : Sequence.of(path);
        return sequence.isPresent() ? sequence(sequence.get(), options, named) : file(path, options, named);
    }

    private Input file(Path path, ReadOptions options, Consumer<String> named) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException("it is a folder; name numbered files as in " + path.resolve("in%04d.png"));
        }
        if (Files.size(path) == 0) {
            throw new IOException("it is empty");
        }
        String extension = Sequence.extension(path);
        if (Outputs.RAW_EXTENSIONS.contains(extension)) {
            throw new Refusal("it does not tell its format and size", new Remedy.DescribeRaw(path.toString()));
        }
        Input still = still(path, options);
        if (still != null) {
            return still;
        }
        checkNoPage(options);
        return extension.equals("y4m") || startsAsY4m(path)
                ? y4m(Location.of(path), named)
                : FfmpegInput.open(forAnyProcess(path), options);
    }

    private Input sequence(Sequence sequence, ReadOptions options, Consumer<String> named) throws IOException {
        LongSummaryStatistics numbers = sequence.scan();
        Optional<Input> whole;
        try (Input still = still(sequence.file(numbers.getMin()), options)) {
            if (still == null) {
                checkNoPage(options);
            }
            whole = still != null
                    ? Optional.empty()
                    : FfmpegInput.open(sequence, numbers.getMin(), numbers.getCount(), options);
        }
        return whole.isPresent()
                ? whole.get()
                : new SequenceInput(sequence, numbers, (file, warn) -> file(file, options, warn), named);
    }

    /** Any file has a page 0, so that one command serves a folder of several kinds. */
    private static void checkNoPage(ReadOptions options) throws Refusal {
        if (options.page() > 0) {
            throw new Refusal("it has no pages", new Remedy.OneFrame());
        }
    }

    /** To ffmpeg, {@code /dev/stdin} would be its own. */
    private static Path forAnyProcess(Path path) throws IOException {
        return Descriptor.of(path).isPresent() ? path.toRealPath() : path;
    }

    private static @Nullable Input still(Path path, ReadOptions options) throws IOException {
        FileChannel file = FileChannel.open(path);
        Input input = null;
        try {
            input = Stills.open(file, options).orElse(null);
            return input;
        } finally {
            if (input == null) {
                file.close();
            }
        }
    }

    private static boolean startsAsY4m(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return new String(in.readNBytes(Y4mHeader.MAGIC.length()), ISO_8859_1).equals(Y4mHeader.MAGIC);
        }
    }

    private Input y4m(Location location, Consumer<String> named) throws IOException {
        return stream(location, (channel, file) -> new Y4mInput(channel, file, named));
    }

    private interface StreamReader {
        Input open(ReadableByteChannel channel, @Nullable FileChannel seekable) throws IOException;
    }

    private Input stream(Location location, StreamReader reader) throws IOException {
        if (location.isStandardStream()) {
            if (standardInputTaken) {
                throw new Refusal("standard input can be only one of the inputs");
            }
            standardInputTaken = true;
            return reader.open(standardInput, null);
        }
        Path path = location.path();
        FileChannel channel = FileChannel.open(path);
        try {
            return reader.open(channel, Files.isRegularFile(path) ? channel : null);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static Matcher match(Pattern form, String name, String example) throws Refusal {
        Matcher parts = form.matcher(name);
        if (!parts.matches()) {
            throw new Refusal("the input `" + name + "` does not have the form " + example);
        }
        return parts;
    }

    private static FrameType type(Matcher parts) throws Refusal {
        try {
            return new FrameType(
                    Format.of(parts.group(1)), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
        } catch (IllegalArgumentException e) {
            throw new Refusal("the input `" + parts.group() + "`: " + e.getMessage());
        }
    }
}
