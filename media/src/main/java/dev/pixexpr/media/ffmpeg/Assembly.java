package dev.pixexpr.media.ffmpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Colour;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.MetadataBlock;
import dev.pixexpr.media.Orientation;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Remedy;
import dev.pixexpr.media.still.Stills;
import dev.pixexpr.media.tags.Directory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the streams of a file make the picture that a viewer shows.
 *
 * @param probe whose video is the first of the colours
 * @param colours the stream, or the tiles
 * @param alpha likewise, if alpha is a picture of its own
 * @param steps what is then done to the whole
 * @param plays how often it plays, if it is a kind of animated picture
 */
record Assembly(
        Probe probe,
        Tiles colours,
        @Nullable Tiles alpha,
        boolean isPremultiplied,
        List<GeometryStep> steps,
        Signal signal,
        Metadata metadata,
        OptionalInt plays,
        @Nullable Origin origin) {
    private static final Pattern GIF_LOOP = Pattern.compile("(?s)!\u00ff\u000bNETSCAPE2\\.0\u0003\u0001(..)");

    private static final short JPEG_START = (short) 0xFFD8;

    /** The count comes before the first frame. */
    private static final int LOOP_SEARCH_BYTES = 1 << 20;

    /** Streams of one size that lie side by side, row by row, and the part of them that counts. */
    record Tiles(List<ProbeReport.Stream> streams, int columns, int width, int height) {
        static Tiles of(ProbeReport.Stream stream) {
            return new Tiles(List.of(stream), 1, stream.width(), stream.height());
        }
    }

    /** The file is the source's, or the first of its numbered ones. */
    static Assembly of(ToolInput source, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file);
                Arena arena = Arena.ofConfined()) {
            ByteBuffer bytes = channel.map(
                            FileChannel.MapMode.READ_ONLY,
                            0,
                            Math.min(channel.size(), Integer.MAX_VALUE - Long.BYTES),
                            arena)
                    .asByteBuffer();
            // By the extension alone, ffmpeg would take JPEG pictures in a row for one.
            boolean isJpeg = source.options().isEmpty() && bytes.limit() > 2 && bytes.getShort(0) == JPEG_START;
            Probe probe = Probe.of(isJpeg ? source.as("jpeg_pipe") : source);
            Heif heif = Heif.of(bytes);
            if (heif != null) {
                return ofHeif(probe, heif);
            }
            Webp webp = Webp.of(bytes);
            return webp != null
                    ? ofWebp(probe, webp)
                    : ofVideo(probe, bytes, isJpeg ? Stills.jpegMetadata(channel) : Metadata.NONE);
        } catch (BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | ArithmeticException
                | NoSuchElementException e) {
            throw new IOException("it is truncated or damaged", e);
        }
    }

    private static Assembly ofVideo(Probe probe, ByteBuffer file, Metadata metadata) throws Refusal {
        ProbeReport.Stream video = probe.video();
        List<GeometryStep> steps = new ArrayList<>();
        for (ProbeReport.SideData side : video.sideDataList()) {
            if (isCrop(side)) {
                steps.add(new GeometryStep.Crop(
                        side.cropLeft(),
                        side.cropTop(),
                        video.width() - side.cropLeft() - side.cropRight(),
                        video.height() - side.cropTop() - side.cropBottom()));
            }
        }
        // As in ffmpeg, a frame's own matrix overrides the container's.
        List<String> matrices = probe.sideData()
                .map(ProbeReport.SideData::displaymatrix)
                .filter(Objects::nonNull)
                .toList();
        if (!matrices.isEmpty()) {
            steps.add(GeometryStep.Turn.ofMatrix(matrices.getLast()));
        }
        OptionalInt plays = probe.container().equals("gif") ? OptionalInt.of(plays(file)) : OptionalInt.empty();
        Origin origin = probe.isPicture() || plays.isPresent() ? null : probe.origin();
        return new Assembly(
                probe,
                Tiles.of(video),
                null,
                video.codecName().equals("exr"),
                steps,
                probe.signal(),
                metadata,
                plays,
                origin);
    }

    static boolean isCrop(ProbeReport.SideData side) {
        return side.sideDataType().equals("Frame Cropping");
    }

    /** A GIF counts its repeats, and plays once if it has no count. */
    private static int plays(ByteBuffer gif) {
        Matcher loop = GIF_LOOP.matcher(ISO_8859_1.decode(gif.slice(0, Math.min(gif.limit(), LOOP_SEARCH_BYTES))));
        if (!loop.find()) {
            return 1;
        }
        int repeats =
                ISO_8859_1.encode(loop.group(1)).order(ByteOrder.LITTLE_ENDIAN).getChar();
        return repeats == 0 ? 0 : repeats + 1;
    }

    private static Assembly ofWebp(Probe probe, Webp webp) throws IOException {
        if (webp.plays().isPresent() && probe.video().width() == 0) {
            throw tooOld("it is animated", "9.0");
        }
        Metadata metadata =
                Metadata.of(Colour.UNKNOWN, webp.chunk("ICCP"), Directory.ofExif(webp.exif()), webp.chunk("XMP "));
        List<GeometryStep> steps = List.of(
                new GeometryStep.Turn(Orientation.ofExif(metadata.exif()).ordinal() + 1));
        return new Assembly(
                probe, Tiles.of(probe.video()), null, false, steps, probe.signal(), metadata, webp.plays(), null);
    }

    private static Assembly ofHeif(Probe probe, Heif heif) throws IOException {
        ProbeReport.Stream video = probe.video();
        boolean isAnimated = video.nbFrames() > 1 || !heif.hasPicture();
        Tiles colours =
                isAnimated ? Tiles.of(video) : tiles(probe, heif.colours(), "it is made of tiles or of other pictures");
        Heif.Grid alphaItem = heif.alpha();
        Tiles alpha =
                isAnimated ? alphaTrack(probe) : alphaItem == null ? null : tiles(probe, alphaItem, "it has alpha");
        Probe first = probe.withVideo(colours.streams.getFirst());
        return new Assembly(
                first,
                colours,
                alpha,
                heif.isPremultiplied(),
                heif.steps(),
                Objects.requireNonNullElse(heif.signal(), first.signal()),
                Metadata.of(Colour.UNKNOWN, heif.icc(), Directory.ofExif(heif.exif()), heif.xmp())
                        .plus(heif.hasMap() ? List.of(MetadataBlock.bound("gain or depth map")) : List.of()),
                isAnimated ? OptionalInt.of(0) : OptionalInt.empty(),
                null);
    }

    private static @Nullable Tiles alphaTrack(Probe probe) {
        ProbeReport.Stream video = probe.video();
        return probe.report().streams().stream()
                .filter(stream ->
                        stream != video && stream.nbFrames() == video.nbFrames() && stream.width() == video.width())
                .filter(stream -> String.valueOf(stream.pixFmt()).startsWith("gray"))
                .findFirst()
                .map(Tiles::of)
                .orElse(null);
    }

    /** ffmpeg gives the stream of an item the item's number as its id. */
    private static Tiles tiles(Probe probe, Heif.Grid grid, String feature) throws Refusal {
        List<ProbeReport.Stream> streams = new ArrayList<>();
        for (long item : grid.items()) {
            streams.add(probe.report().streams().stream()
                    .filter(stream -> stream.width() > 0 && ("0x" + Long.toHexString(item)).equals(stream.id()))
                    .findFirst()
                    .orElseThrow(() -> tooOld(feature, "7.1")));
        }
        return new Tiles(streams, grid.columns(), grid.width(), grid.height());
    }

    private static Refusal tooOld(String feature, String version) {
        return new Refusal(
                feature + ", which this ffmpeg cannot read",
                new Remedy.Other("install ffmpeg " + version + " or later"));
    }

    boolean transposes() {
        return steps.stream()
                                .filter(step -> step instanceof GeometryStep.Turn turn && turn.transposes())
                                .count()
                        % 2
                == 1;
    }

    /** Returns the type of the picture that is shown. */
    FrameType type(Format format) throws IOException {
        FrameType type = Header.checkedType(format, colours.width, colours.height);
        for (GeometryStep step : steps) {
            type = switch (step) {
                case GeometryStep.Crop crop -> Header.checkedType(format, crop.width(), crop.height());
                case GeometryStep.Turn turn ->
                    turn.transposes() ? new FrameType(format, type.height(), type.width()) : type;
            };
        }
        return type;
    }
}
