package dev.pixexpr.media;

/**
 * A chunk of a PNG or a segment of a JPEG, which is carried as it is.
 *
 * @param kind {@code PNG} or {@code JPEG}
 * @param name such as {@code gAMA} or {@code APP5}
 */
public record MetadataBlock(String kind, String name, Role role, byte[] data) {
    /** The name of the chunk that says when a PNG was made. */
    public static final String TIME = "tIME";

    /** The name of a profile that lies within coded frames. */
    public static final String PROFILE = "colour profile";

    /** What a block is for, and so what becomes of it in another kind of file. */
    public enum Role {
        /** It says what colours the samples stand for, as a profile does. */
        COLOUR,
        /** It says how this kind of file is shown or coded, and means nothing in another. */
        APPEARANCE,
        /** A comment, which other kinds of file hold in their own way. */
        TEXT,
        /** Only the program that wrote it knows what it is. */
        PRIVATE,
        /**
         * It shows the old samples or is coded with them, as a gain map or a caption is, so no output keeps it. The block
         * has only a name for messages.
         */
        BOUND
    }

    /** Returns the block that stands for something bound to the old samples. */
    public static MetadataBlock bound(String name) {
        return new MetadataBlock("", name, Role.BOUND, new byte[0]);
    }
}
