package dev.pixexpr.media.ffmpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pixexpr.media.Colour;
import dev.pixexpr.media.SignalRange;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table of contents of an AVIF or HEIC file (ISO/IEC 23008-12). ffmpeg decodes its items as streams, but what makes a
 * picture of them differs between its versions: 5.1 sees neither a turn nor alpha, and does not say so.
 */
final class Heif {
    private static final Pattern BRAND = Pattern.compile("(?s)(....)*(avif|avis|heic|heix|mif1|msf1).*");
    private static final Pattern ALPHA =
            Pattern.compile("(?s).*(urn:mpeg:mpegB:cicp:systems:auxiliary:alpha|urn:mpeg:hevc:2015:auxid:1).*");

    /** A picture of one or more items, row by row, of which the top left part counts. */
    record Grid(List<Long> items, int columns, int width, int height) {}

    private record Reference(String type, long from, List<Long> to) {}

    private final ByteBuffer file;
    private final List<Box> meta;
    private final long primary;
    private final Map<Long, String> types = new LinkedHashMap<>();
    private final Map<Long, List<Box>> properties = new HashMap<>();
    private final List<Reference> references = new ArrayList<>();

    private Heif(ByteBuffer file) {
        this.file = file;
        meta = Box.find(Box.parse(file), "meta").children(Box.FULL);
        Box pitm = Box.find(meta, "pitm");
        primary = pitm.isEmpty() ? -1 : Box.unsigned(pitm.from(Box.FULL), idBytes(pitm, 1));
        if (primary >= 0) {
            readTypes(Box.find(meta, "iinf"));
            readProperties(Box.find(meta, "iprp").children(0));
            readReferences(Box.find(meta, "iref"));
        }
    }

    /** Returns null for a file of another kind. This and all other methods throw unchecked exceptions at damage. */
    static @Nullable Heif of(ByteBuffer file) {
        boolean isIso =
                file.limit() > Box.HEADER && Box.text(file.slice(4, 4), 4).equals("ftyp");
        if (!isIso) {
            return null;
        }
        ByteBuffer brands = file.slice(
                Box.HEADER, Math.clamp(file.getInt(0) - Box.HEADER, 0, Math.min(256, file.limit() - Box.HEADER)));
        return BRAND.matcher(ISO_8859_1.decode(brands)).matches() ? new Heif(file) : null;
    }

    private static int idBytes(Box box, int firstWideVersion) {
        return box.version() < firstWideVersion ? Short.BYTES : Integer.BYTES;
    }

    private void readTypes(Box iinf) {
        for (Box entry : iinf.children(Box.FULL + idBytes(iinf, 1))) {
            ByteBuffer in = entry.from(Box.FULL);
            long id = Box.unsigned(in, idBytes(entry, 3));
            var _ = in.getShort();
            String type = Box.text(in, 4);
            types.put(id, Box.text(in, in.remaining()).contains("application/rdf+xml") ? "xmp" : type);
        }
    }

    private void readProperties(List<Box> iprp) {
        List<Box> all = Box.find(iprp, "ipco").children(0);
        Box ipma = Box.find(iprp, "ipma");
        int indexBytes = 1 + (ipma.content().getInt(0) & 1);
        ByteBuffer in = ipma.from(Box.FULL);
        for (int items = in.getInt(); items > 0; items--) {
            List<Box> own = properties.computeIfAbsent(Box.unsigned(in, idBytes(ipma, 1)), _ -> new ArrayList<>());
            for (long count = Box.unsigned(in, 1); count > 0; count--) {
                // The top bit marks a property as essential.
                int index = (int) Box.unsigned(in, indexBytes) & (1 << (indexBytes * Byte.SIZE - 1)) - 1;
                if (index > 0) {
                    own.add(all.get(index - 1));
                }
            }
        }
    }

    private void readReferences(Box iref) {
        for (Box reference : iref.children(Box.FULL)) {
            ByteBuffer in = reference.from(0);
            long from = Box.unsigned(in, idBytes(iref, 1));
            List<Long> to = new ArrayList<>();
            for (long count = Box.unsigned(in, Short.BYTES); count > 0; count--) {
                to.add(Box.unsigned(in, idBytes(iref, 1)));
            }
            references.add(new Reference(reference.type(), from, to));
        }
    }

    /** Returns whether it has a still picture. A sequence may do without. */
    boolean hasPicture() {
        return primary >= 0;
    }

    Grid colours() {
        return grid(primary);
    }

    @Nullable
    Grid alpha() {
        return pointingAtPrimary("auxl")
                .filter(this::isAlpha)
                .findFirst()
                .map(this::grid)
                .orElse(null);
    }

    /** Returns whether a further picture tells the depth, the gain for HDR or the like of each pixel. */
    boolean hasMap() {
        return types.containsValue("tmap") || pointingAtPrimary("auxl").anyMatch(item -> !isAlpha(item));
    }

    private boolean isAlpha(long item) {
        return ALPHA.matcher(
                        ISO_8859_1.decode(Box.find(propertiesOf(item), "auxC").from(0)))
                .matches();
    }

    boolean isPremultiplied() {
        return references.stream().anyMatch(reference -> reference.type.equals("prem"));
    }

    /** Returns the filters that crop, turn and mirror the picture, in the file's order. */
    List<GeometryStep> steps() {
        List<GeometryStep> steps = new ArrayList<>();
        for (Box property : propertiesOf(primary)) {
            ByteBuffer in = property.from(0);
            switch (property.type()) {
                case "clap" -> steps.add(aperture(in));
                // Quarter turns against the clock, as Exif numbers them.
                case "irot" ->
                    steps.add(new GeometryStep.Turn(List.of(1, 8, 3, 6).get(in.get() & 3)));
                case "imir" -> steps.add(new GeometryStep.Turn((in.get() & 1) == 0 ? 4 : 2));
                default -> {}
            }
        }
        return steps;
    }

    /** Its offsets are those of the centre. */
    private GeometryStep aperture(ByteBuffer in) {
        double[] values = new double[4];
        Arrays.setAll(values, _ -> (double) in.getInt() / in.getInt());
        Grid whole = colours();
        return new GeometryStep.Crop(
                (int) Math.round(values[2] + (whole.width - values[0]) / 2),
                (int) Math.round(values[3] + (whole.height - values[1]) / 2),
                (int) values[0],
                (int) values[1]);
    }

    byte @Nullable [] icc() {
        return propertiesOf(primary).stream()
                .filter(box ->
                        box.type().equals("colr") && Box.text(box.from(0), 4).matches("prof|rICC"))
                .findFirst()
                .map(box -> box.rest(4))
                .orElse(null);
    }

    /** Returns the description that overrides the stream's own, if there is one. */
    @Nullable
    Signal signal() {
        for (Box box : propertiesOf(primary)) {
            ByteBuffer in = box.from(0);
            if (box.type().equals("colr") && Box.text(in, 4).equals("nclx")) {
                int primaries = in.getShort();
                int transfer = in.getShort();
                int matrix = in.getShort();
                return new Signal(
                        new Colour(primaries, transfer, matrix == 0 ? Colour.UNSPECIFIED : matrix),
                        in.get() < 0 ? SignalRange.FULL : SignalRange.LIMITED);
            }
        }
        return null;
    }

    /** The item starts with the distance to the TIFF header. */
    byte @Nullable [] exif() {
        byte[] item = description("Exif");
        return item == null
                ? null
                : Arrays.copyOfRange(item, Integer.BYTES + ByteBuffer.wrap(item).getInt(), item.length);
    }

    byte @Nullable [] xmp() {
        return description("xmp");
    }

    private byte @Nullable [] description(String type) {
        return pointingAtPrimary("cdsc")
                .filter(item -> type.equals(types.get(item)))
                .findFirst()
                .map(this::data)
                .orElse(null);
    }

    private Stream<Long> pointingAtPrimary(String type) {
        return references.stream()
                .filter(reference -> reference.type.equals(type) && reference.to.contains(primary))
                .map(Reference::from);
    }

    private List<Box> propertiesOf(long item) {
        return properties.getOrDefault(item, List.of());
    }

    private Grid grid(long item) {
        ByteBuffer size = Box.find(propertiesOf(item), "ispe").from(Box.FULL);
        if (!"grid".equals(types.get(item))) {
            return new Grid(List.of(item), 1, size.getInt(), size.getInt());
        }
        List<Long> tiles = references.stream()
                .filter(reference -> reference.type.equals("dimg") && reference.from == item)
                .findFirst()
                .orElseThrow()
                .to;
        return new Grid(tiles, Byte.toUnsignedInt(data(item)[3]) + 1, size.getInt(), size.getInt());
    }

    private byte[] data(long item) {
        Box iloc = Box.find(meta, "iloc");
        ByteBuffer in = iloc.from(Box.FULL);
        int sizes = Short.toUnsignedInt(in.getShort());
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        for (long items = Box.unsigned(in, idBytes(iloc, 2)); items > 0; items--) {
            long id = Box.unsigned(in, idBytes(iloc, 2));
            boolean isInline = iloc.version() > 0 && (in.getShort() & 0xF) == 1;
            var _ = in.getShort();
            long base = Box.unsigned(in, sizes >> 4 & 0xF);
            long extents = Box.unsigned(in, Short.BYTES);
            if (extents > 1 && (sizes & 0xFF00) == 0) {
                // Such extents take no room, so a small file could list billions.
                throw new IllegalArgumentException("an item has several extents without a place or a length");
            }
            for (; extents > 0; extents--) {
                var _ = Box.unsigned(in, iloc.version() > 0 ? sizes & 0xF : 0);
                int offset = Math.toIntExact(base + Box.unsigned(in, sizes >> 12));
                int length = Math.toIntExact(Box.unsigned(in, sizes >> 8 & 0xF));
                if (id == item && data.size() < file.limit()) {
                    ByteBuffer source = isInline ? Box.find(meta, "idat").content() : file;
                    data.writeBytes(new Box("", source.slice(offset, length)).rest(0));
                }
            }
        }
        return data.toByteArray();
    }
}
