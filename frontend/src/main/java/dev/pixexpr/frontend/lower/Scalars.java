package dev.pixexpr.frontend.lower;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.frontend.flow.Temp;
import dev.pixexpr.frontend.text.NearMiss;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The named numbers that are the same for a whole plane: built-in ones, and the caller's parameters. */
public final class Scalars {
    private static final List<String> PLAIN = List.of("N", "pi", "width", "height");

    private final KernelDraft pass;
    private final PlaneDraft target;

    Scalars(KernelDraft pass, PlaneDraft target) {
        this.pass = pass;
        this.target = target;
    }

    /** Returns the built-in names, without the suffixes that name an input. */
    public static List<String> names() {
        return Stream.concat(PLAIN.stream(), Stream.of(FormatConstant.values()).map(FormatConstant::word))
                .toList();
    }

    /** Returns whether {@code $name} has a meaning in the language, so that no parameter can have that name. */
    public static boolean isReserved(String name) {
        return PLAIN.contains(name)
                || name.equals("X")
                || name.equals("Y")
                || ClipRef.inputNumber(name) >= 0
                || ClipRef.bufferNumber(name) >= 0
                || Stream.of(FormatConstant.values()).anyMatch(constant -> constant.inputNumber(name) >= 0);
    }

    /** Returns {@code N}, {@code pi}, {@code width}, {@code height} or a format constant; null for any other name. */
    public @Nullable Temp builtIn(String name) {
        return switch (name) {
            case "N" -> pass.numbers().given(new Access.FrameNumber());
            case "pi" -> Temp.of((float) Math.PI);
            case "width" -> size(pass.planeType(), true);
            case "height" -> size(pass.planeType(), false);
            default -> formatConstant(name);
        };
    }

    /** Returns the width or the height of a plane. */
    public Temp size(PlaneType plane, boolean isWidth) {
        return Temp.of(plane, isWidth ? Access.Position.COLUMN : Access.Position.ROW, target.graph()::noteSize);
    }

    /** Returns a parameter. It is an error if the caller has not declared it. */
    public Temp parameter(String name) {
        Set<String> declared = target.spec().parameters().keySet();
        if (!declared.contains(name)) {
            String nearest = NearMiss.nearest(
                    name,
                    Stream.concat(declared.stream(), target.graph().stageNames().stream())
                            .toList());
            pass.error(
                    Code.UNKNOWN_PARAMETER,
                    "the parameter " + Diagnostic.quote(name) + " is not declared",
                    nearest == null ? null : NearMiss.didYouMean("$" + nearest));
        }
        return pass.numbers().given(new Access.Parameter(name));
    }

    private @Nullable Temp formatConstant(String name) {
        for (FormatConstant constant : FormatConstant.values()) {
            int number = constant.inputNumber(name);
            if (number >= 0) {
                int clip = pass.pictures().input(number).index();
                FrameType frame = target.spec().inputs().get(clip);
                int input =
                        constant.followsRange(frame.format()) ? target.stage().inputOf(clip) : 0;
                return pass.compute((b, _) -> constant.build(b, input, frame.format(), target.planeOf(frame)));
            }
        }
        return null;
    }
}
