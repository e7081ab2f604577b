package dev.pixexpr.cli;

import static dev.pixexpr.cli.PngFile.hex;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What travels beside the samples of still pictures, also from one kind of file to another. */
class PictureMetadataTest extends PictureFixture {
    private static final List<String> KINDS = List.of("jpg", "png", "tif");

    @ParameterizedTest
    @CsvSource({
        "2, hflip",
        "3, hflip+vflip",
        "4, vflip",
        "5, transpose=cclock_flip",
        "6, transpose=clock",
        "7, transpose=clock_flip",
        "8, transpose=cclock"
    })
    void samplesAreTurnedUpright(int orientation, String filter) throws IOException {
        // Taller than what is turned at once.
        noise("rgba64be", "5x300", 1, "stored.png");
        tool("ffmpeg", "-i stored.png -vf " + filter.replace('+', ',') + " shown.png");
        new TiffFile(ByteOrder.BIG_ENDIAN, "uint16", 5, 300, 4)
                .shorts(TiffFile.PHOTOMETRIC, 2)
                .shorts(274, orientation)
                .write(file("in.tif"), samples("stored.png", "rgba64be").getBytes(ISO_8859_1));
        copy("in.tif", "out.png").ok();
        assertThat(samples("out.png", "rgba64be")).isEqualTo(samples("shown.png", "rgba64be"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpg", "png", "tif"})
    void aTurnedPhotoKeepsAllItsTagsInEveryKindOfFile(String kind) throws IOException {
        String input = "in." + kind;
        pixexpr("run -i blank:RGB24:16x8 -o ~/" + input, "X 16 *").ok();
        Files.write(
                file("wide.icc"),
                ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
        setTags(
                input,
                "Orientation=6 XMP-tiff:Orientation=6 Model=Pinhole FNumber=2.8 GPSLatitude=48.5 XMP:Title=Dusk"
                        + " ICC_Profile<=wide.icc IFD0:XResolution=300 IFD0:YResolution=150 IFD0:ResolutionUnit=2 ExifImageWidth=16");
        for (String output : KINDS) {
            copy(input, "out." + output).ok();
            assertThat(
                            tags(
                                    "out." + output,
                                    "ImageSize IFD0:Orientation XMP:Orientation Model FNumber GPSLatitude Title IFD0:XResolution ExifImageWidth"))
                    .as(output)
                    .isEqualTo("8 16|1|1|Pinhole|2.8|48.5|Dusk|150|8");
            assertThat(program("exiftool -b -ICC_Profile out." + output)).isEqualTo(read("wide.icc"));
        }
    }

    @Test
    void metadataAndTheProfileCanBeLeftBehind() throws IOException {
        new PngFile(1, 1, 8, 0)
                .chunk("gAMA", "000186a0")
                .chunk("tEXt", "Author\0Ada".getBytes(ISO_8859_1))
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "private.png", "--drop-metadata").ok();
        assertThat(read("private.png")).contains("gAMA").doesNotContain("Ada");
        copy("in.png", "plain.png", "--drop-profile").ok();
        assertThat(read("plain.png")).contains("Ada").doesNotContain("gAMA");
    }

    @Test
    void resolutionAndTextCrossBetweenKinds() throws IOException {
        new PngFile(1, 1, 8, 0)
                .chunk("pHYs", "00002e23 00002e23 01")
                .chunk("tEXt", "Author\0Ada".getBytes(ISO_8859_1))
                .chunk("zTXt", "Comment\0\0".getBytes(ISO_8859_1), PngFile.deflate("Dusk".getBytes(ISO_8859_1)))
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "out.tif").ok();
        assertThat(tags("out.tif", "XResolution ResolutionUnit Artist ImageDescription"))
                .isEqualTo("300|2|Ada|Dusk");
        copy("in.png", "out.jpg").ok();
        assertThat(tags("out.jpg", "a XResolution ResolutionUnit Comment")).isEqualTo("300|1|Author: Ada|Dusk");
        copy("out.jpg", "back.png").ok();
        assertThat(tags("back.png", "a PixelsPerUnitX Comment")).isEqualTo("11811|Author: Ada|Dusk");
    }

    @Test
    void pixelsThatAreNotSquareStaySoInVideo() throws IOException {
        new PngFile(1, 1, 8, 0)
                .chunk("pHYs", "00000003 00000004 00")
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "out.y4m").ok();
        assertThat(read("out.y4m")).contains(" A4:3 ");
    }

    @Test
    void captionsCrossBetweenJpegAndTiff() throws IOException {
        pixexpr("run -i blank:GRAY8:8x8 -o ~/in.tif", "X").ok();
        setTags("in.tif", "IPTC:Keywords=harbour");
        copy("in.tif", "out.jpg").ok();
        copy("out.jpg", "back.tif").ok();
        assertThat(List.of(tags("out.jpg", "Keywords"), tags("back.tif", "Keywords")))
                .containsOnly("harbour");
    }

    @ParameterizedTest
    @CsvSource({
        "gAMA, 000186a0, 0.4361, 0.5",
        "cICP, 0c0d0001, 0.5151, 0.214",
        "cHRM, 00007a26 00008084 0000fa00 000080e8 00005208 00011558 00003a98 00001770, 0.6097, 0.214"
    })
    void aPngsColoursAreKeptAndBecomeAProfileElsewhere(String chunk, String data, double redX, double middle)
            throws IOException {
        new PngFile(1, 1, 8, 2).chunk(chunk, data).rows("00 808080").write(file("in.png"));
        copy("in.png", "out.png").ok();
        assertThat(read("out.png")).containsOnlyOnce(chunk).contains(chunk + new String(hex(data), ISO_8859_1));
        for (String output : List.of("out.jpg", "out.tif")) {
            copy("in.png", output).ok();
            byte[] profile = program("exiftool -b -ICC_Profile " + output).getBytes(ISO_8859_1);
            ICC_ColorSpace space = new ICC_ColorSpace(ICC_Profile.getInstance(profile));
            assertThat((double) space.toCIEXYZ(new float[] {1, 0, 0})[0]).isCloseTo(redX, within(0.002));
            assertThat((double) space.toCIEXYZ(new float[] {0.5f, 0.5f, 0.5f})[1])
                    .isCloseTo(middle, within(0.002));
        }
    }

    @Test
    void videoTakesOnlyAProfileThatChangesNothing() throws IOException {
        for (int space : new int[] {ColorSpace.CS_sRGB, ColorSpace.CS_LINEAR_RGB}) {
            byte[] profile = PngFile.deflate(ICC_Profile.getInstance(space).getData());
            new PngFile(1, 1, 8, 2)
                    .chunk("iCCP", hex("410000"), profile)
                    .rows("00 808080")
                    .write(file(space + ".png"));
        }
        copy(ColorSpace.CS_sRGB + ".png", "out.bmp").ok();
        copy(ColorSpace.CS_LINEAR_RGB + ".png", "out.bmp").fails(2, "--drop-profile");
    }

    @Test
    void highDynamicRangeIsNotPassedOffAsOrdinary() throws IOException {
        new PngFile(1, 1, 8, 2).chunk("cICP", "09100001").rows("00 808080").write(file("in.png"));
        copy("in.png", "out.jpg").fails(2, "high dynamic range", ".png", "--drop-profile");
        copy("in.png", "out.jpg", "--drop-profile").ok();
    }

    @Test
    void lightLevelsPassThroughVideo() throws IOException {
        String mastering = "84d0 3e80 33c2 86c4 1d4c 0bb8 3d13 4042 00989680 00000032";
        new PngFile(2, 2, 8, 2)
                .chunk("cICP", "09100001")
                .chunk("mDCV", mastering)
                .chunk("cLLI", "00895440 003d0900")
                .rows("00 808080 808080".repeat(2))
                .write(file("in.png"));
        copy("in.png", "between.mkv").ok();
        copy("between.mkv", "out.png").ok();
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(file("out.png"))))
                .contains("09100001", mastering.replace(" ", ""), "00895440003d0900");
    }

    @Test
    void aProfileOfColoursIsNotPutOnGray() throws IOException {
        byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
        new PngFile(1, 1, 8, 2)
                .chunk("iCCP", hex("410000"), PngFile.deflate(profile))
                .rows("00 808080")
                .write(file("in.png"));
        pixexpr("run -i ~/in.png --format GRAY8 -o ~/out.png", "x^1").ok();
        assertThat(read("out.png")).doesNotContain("iCCP");
    }

    @Test
    void noThumbnailShowsWhatTheProgramRemoved() throws IOException {
        pixexpr("run -i blank:RGB24:16x8 -o ~/in.jpg", "X 16 *").ok();
        pixexpr("run -i blank:RGB24:4x2 -o ~/small.jpg", "X 64 *").ok();
        setTags("in.jpg", "Model=Pinhole ThumbnailImage<=small.jpg XMP:ThumbnailImage<=small.jpg");
        assertThat(tags("in.jpg", "a ThumbnailImage")).contains("|");
        pixexpr("run -i ~/in.jpg -o ~/out.jpg", "0").ok();
        assertThat(tags("out.jpg", "a Model ThumbnailImage")).isEqualTo("Pinhole");
        assertThat(read("out.jpg")).containsOnlyOnce("\u00ff\u00d8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpg", "png", "tif"})
    void aMakerNoteThatCountsFromTheStartOfTheFileStillOpens(String kind) throws IOException {
        // Make, and the Exif directory, in which Canon's note points to the owner's name at 0x56.
        byte[] exif = hex("4d4d002a 00000008 0002 010f 0002 00000006 00000026 8769 0004 00000001 0000002c 00000000"
                + "43616e6f6e00 0001 927c 0007 00000020 00000044 00000000 000000000000"
                + "0001 0009 0002 0000000e 00000056 00000000 416461204c6f76656c616365 0000");
        new PngFile(1, 1, 8, 0)
                .chunk("eXIf", exif)
                .chunk("pHYs", "00000007 00000007 01")
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "out." + kind).ok();
        assertThat(tags("out." + kind, "OwnerName Warning")).isEqualTo("Ada Lovelace");
    }

    @Test
    void exifThatImageMagickPutInTextIsObeyed() throws IOException {
        String text =
                "Raw profile type exif\0\nexif\n      32\n4578696600004d4d002a00000008000101120003\n000000010003000000000000\n";
        new PngFile(2, 1, 8, 0)
                .rows("00 0102")
                .chunk("tEXt", text.getBytes(ISO_8859_1))
                .chunk("tEXt", "exif:Orientation".getBytes(ISO_8859_1), hex("0033"))
                .write(file("in.png"));
        copy("in.png", "out.png").ok();
        assertThat(tags("out.png", "a Orientation")).isEqualTo("1");
        assertThat(digits("out.png", "gray")).isEqualTo("0201");
        assertThat(read("out.png")).doesNotContain("exif:Orientation");
    }

    @Test
    void damagedExifDoesNotKeepThePictureFromBeingRead() throws IOException {
        new PngFile(1, 1, 8, 0).chunk("eXIf", "4d4d002a ffffff00").rows("0007").write(file("in.png"));
        copy("in.png", "out.png").ok();
    }

    @Test
    void eachFileOfASequenceKeepsItsOwn() throws IOException {
        for (int number = 0; number < 2; number++) {
            new TiffFile("uint8", 1, 1, 1)
                    .text(315, "Artist" + number)
                    .write(file("in" + number + ".tif"), new byte[1]);
        }
        copy("in%d.tif", "out%d.png").ok();
        assertThat(read("out1.png")).contains("Artist1");
    }

    @Test
    void privateChunksReturnFromOtherKindsOfFile() throws IOException {
        new PngFile(1, 1, 8, 0)
                .chunk("prVt", "2a")
                .chunk("prVT", "2a")
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "out.png").ok();
        assertThat(read("out.png")).contains("prVt*").doesNotContain("prVT");
        copy("in.png", "out.tif").ok();
        copy("out.tif", "out.jpg").ok();
        copy("out.jpg", "back.png").ok();
        assertThat(read("back.png")).containsOnlyOnce("prVt*").doesNotContain("eXIf");
        copy("out.jpg", "bare.png", "--drop-metadata").ok();
        assertThat(read("bare.png")).doesNotContain("prVt");
    }

    @Test
    void textReachesWebp() throws IOException {
        new PngFile(1, 1, 8, 2)
                .chunk("tEXt", "Author\0Ada".getBytes(ISO_8859_1))
                .rows("00 070809")
                .write(file("in.png"));
        copy("in.png", "out.webp").ok();
        assertThat(tags("out.webp", "Artist")).isEqualTo("Ada");
    }

    @Test
    void previewsInAMakerNoteOrInPhotoshopsResourcesAreGone() throws IOException {
        String preview = "ffd8ffdb0043 ffda" + HexFormat.of().formatHex("old face".getBytes(ISO_8859_1)) + "ffd9";
        byte[] exif = hex("4d4d002a 00000008 0001 8769 0004 00000001 0000001a 00000000"
                + "0001 927c 0007 00000016 0000002c 00000000" + preview + "4b657074");
        String resources = "3842494d 040c 0000 00000012" + preview;
        new PngFile(1, 1, 8, 0)
                .chunk("eXIf", exif)
                .chunk(
                        "tEXt",
                        ("Raw profile type 8bim\0\n8bim\n30\n" + resources.replace(" ", "")).getBytes(ISO_8859_1))
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "out.png").ok();
        assertThat(read("out.png")).contains("\0".repeat(18) + "Kept").doesNotContain("old face", "ffd8");
    }

    @Test
    @Timeout(20)
    void xmpThatNeverClosesItsElementsTakesNoLongerThanItsLength() throws IOException {
        String text = "XML:com.adobe.xmp\0" + "<xmp:Thumbnails ".repeat(100_000) + "<xmp:Thumbnails>".repeat(100_000);
        new PngFile(1, 1, 8, 0)
                .chunk("tEXt", text.getBytes(ISO_8859_1))
                .rows("0007")
                .write(file("in.png"));
        copy("in.png", "out.png").ok();
    }

    @Test
    void y4mDoesNotLoseAGamma() throws IOException {
        new PngFile(1, 1, 8, 0).chunk("gAMA", "000186a0").rows("0007").write(file("in.png"));
        copy("in.png", "out.y4m").fails(2, "profile", "--drop-profile");
    }

    @Test
    void aGifTakesOnlyAlphaThatItCanShow() throws IOException {
        new PngFile(2, 1, 8, 6).rows("00 102030ff 40506080").write(file("in.png"));
        copy("in.png", "out.gif").fails(2, "in between", "--encode pix_fmt=pal8");
        copy("in.png", "out.gif", "--encode pix_fmt=pal8").ok();
        assertThat(digits("out.gif", "rgba")).isEqualTo("102030ff405060ff");
        copy("out.gif", "numbers.png", "--take x=indices").fails(2, "only from PNG and TIFF");
        copy("out.gif", "page.png", "--take x=page:1").fails(2, "no pages");
    }

    @Test
    void moreThanAJpegHoldsIsRefused() throws IOException {
        new TiffFile("uint8", 1, 1, 1).text(270, "long ".repeat(20_000)).write(file("in.tif"), new byte[1]);
        copy("in.tif", "out.jpg").fails(2, "64 KiB", "--drop-metadata");
    }

    @Test
    void theTimeOfAPngIsMetadata() throws IOException {
        new PngFile(1, 1, 8, 0)
                .chunk("tIME", "07e4 01 02 03 04 05")
                .rows("00 10")
                .write(file("in.png"));
        copy("in.png", "out.png").ok();
        assertThat(tags("out.png", "ModifyDate")).isEqualTo("2020:01:02 03:04:05");
        copy("in.png", "out.png", "--drop-metadata").ok();
        assertThat(tags("out.png", "ModifyDate")).isEmpty();
    }
}
