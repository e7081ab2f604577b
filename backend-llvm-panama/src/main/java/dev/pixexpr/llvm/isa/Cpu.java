package dev.pixexpr.llvm.isa;

import dev.pixexpr.backend.BackendException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A processor, in LLVM's words.
 *
 * @param arch {@code x86_64} or {@code aarch64}
 * @param name the model that code is tuned for
 * @param features such as {@code +avx2,-avx512f}
 */
public record Cpu(String arch, String name, String features) {
    /** The processors that can be asked for by name. */
    public static final List<String> NAMES =
            List.of("x86-64-v2", "x86-64-v3", "x86-64-v4", "sapphirerapids", "aarch64");

    private static final String V2 = "+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt";
    private static final String V3 = V2 + ",+avx,+avx2,+fma,+f16c,+bmi,+bmi2";
    private static final String V4 = V3 + ",+avx512f,+avx512bw,+avx512cd,+avx512dq,+avx512vl";

    /** Returns one of {@link #NAMES}. */
    public static Cpu named(String name) {
        return switch (name) {
            case "x86-64-v2" -> new Cpu(X86.ARCH, name, V2);
            case "x86-64-v3" -> new Cpu(X86.ARCH, name, V3);
            case "x86-64-v4" -> new Cpu(X86.ARCH, name, V4);
            case "sapphirerapids" -> new Cpu(X86.ARCH, name, V4 + ",+avx512vbmi,+serialize,+prfchw");
            case "aarch64" -> new Cpu(AArch64.ARCH, "generic", "");
            default -> throw new IllegalArgumentException("there is no CPU " + name);
        };
    }

    /** Returns LLVM's name of the target. Code is an ELF object on any system, as pixexpr loads it itself. */
    public String triple() {
        return arch + "-unknown-linux-gnu";
    }

    /** Returns whether it can run code that was made for another. */
    public boolean runs(Cpu other) {
        return arch.equals(other.arch)
                && Stream.of(other.features.split(",", -1))
                        .allMatch(feature -> !feature.startsWith("+") || has(feature.substring(1)));
    }

    /**
     * Returns its instruction set.
     *
     * @throws BackendException if there is none for its kind
     */
    public Isa isa() {
        return switch (arch) {
            case X86.ARCH -> new X86(this);
            case AArch64.ARCH -> new AArch64();
            default ->
                throw new BackendException(
                        BackendException.Reason.UNAVAILABLE, "the llvm backend makes no code for " + arch);
        };
    }

    boolean has(String feature) {
        return ("," + features + ",").contains(",+" + feature + ",");
    }
}
