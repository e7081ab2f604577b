/** As much of Vulkan as it takes to run compute shaders over storage buffers. It knows nothing of the IR. */
package dev.pixexpr.glsl.vulkan;
