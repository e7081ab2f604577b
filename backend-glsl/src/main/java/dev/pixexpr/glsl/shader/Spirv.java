package dev.pixexpr.glsl.shader;

import static org.lwjgl.util.shaderc.Shaderc.shaderc_compilation_status_success;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_into_spv;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compiler_initialize;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compute_shader;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_bytes;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_compilation_status;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_error_message;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_release;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendException.Reason;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Compiles GLSL with shaderc, to SPIR-V 1.0 and unoptimised: drivers optimise, and each pass could change a bit. */
public final class Spirv {
    /** Many threads may use it. It is kept, because the last one takes glslang's built-in tables with it. */
    private static long compiler;

    private Spirv() {}

    /** Returns the module for a compute shader. */
    public static byte[] compile(String source) {
        long shaderc = compiler();
        // The overload for strings would put the text on LWJGL's small stack.
        ByteBuffer text = MemoryUtil.memUTF8(source, false);
        long result;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            result = shaderc_compile_into_spv(
                    shaderc, text, shaderc_compute_shader, stack.UTF8("shader"), stack.UTF8("main"), MemoryUtil.NULL);
        } finally {
            MemoryUtil.memFree(text);
        }
        try {
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                throw new BackendException(
                        Reason.FAILED, "shaderc refuses the shader: " + shaderc_result_get_error_message(result));
            }
            ByteBuffer words = Objects.requireNonNull(shaderc_result_get_bytes(result));
            byte[] module = new byte[words.remaining()];
            words.get(module);
            return module;
        } finally {
            shaderc_result_release(result);
        }
    }

    private static synchronized long compiler() {
        if (compiler == MemoryUtil.NULL) {
            try {
                compiler = shaderc_compiler_initialize();
            } catch (LinkageError e) {
                throw new BackendException(Reason.UNAVAILABLE, "the shader compiler shaderc cannot be loaded: " + e, e);
            }
        }
        return compiler;
    }
}
