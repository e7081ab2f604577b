package dev.pixexpr.frontend.infix.macro;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Mode;
import dev.pixexpr.frontend.lower.PlaneDraft;
import dev.pixexpr.image.Format;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.SampleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The macros that describe the inputs and the output. */
final class Predefined {
    private Predefined() {}

    static Map<String, Macro> of(PlaneDraft target) {
        FilterSpec spec = target.spec();
        boolean perPixel = spec.mode() == Mode.PIXEL;
        Map<String, Macro> macros = new HashMap<>();
        macros.put(perPixel ? "__EXPR__" : "__SINGLEEXPR__", new Macro.Plain(List.of()));
        if (perPixel) {
            macros.put("__PLANE_NO__", new Macro.Fact(target.plane()));
        }
        Format output = target.output().format();
        putSizes(macros, "__", target.output(), "__", target);
        put(macros, "__OUTPUT_", samples(output), "__");
        put(
                macros,
                "__",
                Map.of(
                        "NUM_PLANES",
                        output.planeCount(),
                        "INPUT_NUM",
                        spec.inputs().size()),
                "__");
        for (int i = 0; i < spec.inputs().size(); i++) {
            FrameType input = spec.inputs().get(i);
            String suffix = "_" + i + "__";
            put(macros, "__INPUT_", samples(input.format()), suffix);
            put(macros, "__INPUT_", Map.of("NUM_PLANES", input.format().planeCount()), suffix);
            if (!perPixel) {
                putSizes(macros, "__INPUT_", input, suffix, target);
            }
        }
        return macros;
    }

    private static void putSizes(
            Map<String, Macro> macros, String prefix, FrameType frame, String suffix, PlaneDraft target) {
        macros.put(prefix + "WIDTH" + suffix, new Macro.Side(frame.width(), target.graph()::noteSize));
        macros.put(prefix + "HEIGHT" + suffix, new Macro.Side(frame.height(), target.graph()::noteSize));
        Format format = frame.format();
        put(macros, prefix, Map.of("SUBSAMPLE_W", format.subsampleW(), "SUBSAMPLE_H", format.subsampleH()), suffix);
    }

    private static Map<String, Integer> samples(Format format) {
        int family = switch (format.family()) {
            case GRAY -> 1;
            case RGB -> 2;
            case YUV -> 3;
        };
        SampleType sample = format.sample();
        return Map.of("BITDEPTH", sample.bits(), "SAMPLETYPE", sample.isFloat() ? 1 : 0, "COLORFAMILY", family);
    }

    private static void put(Map<String, Macro> macros, String prefix, Map<String, Integer> facts, String suffix) {
        facts.forEach((name, value) -> macros.put(prefix + name + suffix, new Macro.Fact(value)));
    }
}
