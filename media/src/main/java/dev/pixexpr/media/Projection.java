package dev.pixexpr.media;

import java.util.List;

/**
 * How a player lays a film's frames before the eyes.
 *
 * @param stereoMode Matroska's code for the places of two eyes' views in a frame; 0 for one view
 * @param pose yaw, pitch and roll in degrees if a frame is a whole sphere, by longitude and latitude; else empty
 */
public record Projection(int stereoMode, List<Integer> pose) {
    public static final Projection FLAT = new Projection(0, List.of());
}
