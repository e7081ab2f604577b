/** Formats, planes and frames: the pictures that programs read and write. */
package dev.pixexpr.image;
