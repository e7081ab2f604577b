/** Turns IR into GLSL, and GLSL into SPIR-V. Nothing here needs a Vulkan driver. */
package dev.pixexpr.glsl.shader;
