package dev.pixexpr.media.tags;

import java.util.Set;

/** The numbers of the tags that are read or written, from TIFF 6.0, Exif, GeoTIFF and GDAL. */
public final class Tag {
    public static final int SUBFILE_TYPE = 254;
    public static final int WIDTH = 256;
    public static final int HEIGHT = 257;
    public static final int BITS = 258;
    public static final int COMPRESSION = 259;
    public static final int PHOTOMETRIC = 262;
    public static final int FILL_ORDER = 266;
    public static final int DOCUMENT_NAME = 269;
    public static final int DESCRIPTION = 270;
    public static final int MAKE = 271;
    public static final int STRIP_OFFSETS = 273;
    public static final int ORIENTATION = 274;
    public static final int SAMPLES = 277;
    public static final int ROWS_PER_STRIP = 278;
    public static final int STRIP_SIZES = 279;
    public static final int X_RESOLUTION = 282;
    public static final int Y_RESOLUTION = 283;
    public static final int PLANAR = 284;
    public static final int RESOLUTION_UNIT = 296;
    public static final int SOFTWARE = 305;
    public static final int ARTIST = 315;
    public static final int PREDICTOR = 317;
    public static final int COLOUR_MAP = 320;
    public static final int TILE_WIDTH = 322;
    public static final int TILE_HEIGHT = 323;
    public static final int TILE_OFFSETS = 324;
    public static final int TILE_SIZES = 325;
    public static final int INK_SET = 332;
    public static final int EXTRA_SAMPLES = 338;
    public static final int SAMPLE_FORMAT = 339;
    public static final int JPEG_TABLES = 347;
    public static final int XMP = 700;
    public static final int COPYRIGHT = 33_432;
    public static final int IPTC = 33_723;
    public static final int PHOTOSHOP = 34_377;
    public static final int EXIF = 34_665;
    public static final int ICC_PROFILE = 34_675;
    static final int GPS = 34_853;
    public static final int MAKER_NOTE = 37_500;
    public static final int EXIF_WIDTH = 40_962;
    public static final int EXIF_HEIGHT = 40_963;
    static final int INTEROPERABILITY = 40_965;
    public static final int GDAL_METADATA = 42_112;
    public static final int GDAL_NO_DATA = 42_113;
    public static final int DNG_VERSION = 50_706;

    /** Our own, in the range that TIFF leaves to anybody. */
    public static final int FOREIGN_BLOCKS = 65_400;

    /** What ties pixels to the ground: a scale, tie points, a matrix, and GDAL's rational polynomials. */
    public static final Set<Integer> GROUND = Set.of(33_550, 33_922, 34_264, 50_844);

    private Tag() {}
}
