/** The backend, and the host's side of running a program on a device. */
package dev.pixexpr.glsl;
