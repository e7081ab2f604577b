package dev.pixexpr.ir;

import dev.pixexpr.image.FrameType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a {@link Program} beyond types and scopes, which the {@link Builder} has checked.
 *
 * <ul>
 *   <li>There is an input. Each plane of the output, and each buffer, is the target of one pixel kernel.
 *   <li>Frame kernels follow all pixel kernels. No kernel has parameters or results.
 *   <li>A plane that is named exists and has the stated type. Only inputs and finished buffers are read.
 *   <li>Each op is used in a kind of kernel that has it. There is no custom op, and no type of vector code.
 *   <li>Everything is within the {@link Limits}.
 * </ul>
 */
final class Verifier {
    private final List<FrameType> inputs;
    private final FrameType output;
    private final Set<PlaneRef> finished = new HashSet<>();
    private final Set<String> targetNames = new HashSet<>();

    private Verifier(List<FrameType> inputs, FrameType output) {
        this.inputs = inputs;
        this.output = output;
    }

    static void verify(List<FrameType> inputs, FrameType output, List<Kernel> kernels) {
        require(!inputs.isEmpty(), "a program needs an input");
        Verifier verifier = new Verifier(inputs, output);
        boolean afterFrameKernel = false;
        for (Kernel kernel : kernels) {
            require(!afterFrameKernel || kernel.target() == null, "a pixel kernel follows a frame kernel");
            afterFrameKernel = kernel.target() == null;
            verifier.kernel(kernel);
        }
        for (int plane = 0; plane < output.format().planeCount(); plane++) {
            PlaneRef ref = new PlaneRef.Output(plane, output.plane(plane));
            require(verifier.finished.contains(ref), "no kernel fills " + ref);
        }
    }

    private void kernel(Kernel kernel) {
        PlaneRef target = kernel.target();
        require(
                kernel.body().params().isEmpty() && kernel.body().results().isEmpty(),
                "a kernel has no parameters and no results");
        kernel.constants().forEach(Verifier::type);
        region(kernel.body(), target, 0);
        arrays(kernel.arrays(), target == null);
        if (target != null) {
            require(target instanceof PlaneRef.Buffer || isOutput(target), "a kernel cannot fill " + target);
            require(targetNames.add(target.toString()), "two kernels fill " + target);
            finished.add(target);
        }
    }

    private static void arrays(List<ArrayRef> arrays, boolean perFrame) {
        Set<Integer> indices = new HashSet<>();
        long total = 0;
        for (ArrayRef array : arrays) {
            require(array.index() >= 0 && array.length() >= 0, array + " is no array");
            require(indices.add(array.index()), "array" + array.index() + " has two lengths");
            require(perFrame || !array.isResizable(), "a pixel kernel cannot resize " + array);
            total += array.length();
        }
        int limit = perFrame ? Limits.FRAME_ELEMENTS : Limits.PIXEL_ELEMENTS;
        require(total <= limit, "the arrays of a kernel have more than " + limit + " elements");
    }

    private void region(Region region, @Nullable PlaneRef target, int depth) {
        require(depth <= Limits.NESTING, "control flow nests more than " + Limits.NESTING + " deep");
        for (Inst inst : region.insts()) {
            boolean allowed = switch (inst.op()) {
                case Basic _, Derived _, Control _ -> true;
                case Sort _ -> inst.operands().size() <= Limits.SORT_OPERANDS;
                case Access access -> allows(access, target);
                case Op.Custom _ -> false;
            };
            if (!allowed) {
                throw new IllegalArgumentException("`" + Printer.spell(inst.op()) + "` is not valid in "
                        + (target == null ? "a frame kernel" : "the kernel of " + target));
            }
            for (Region inner : inst.regions()) {
                region(inner, target, depth + 1);
            }
        }
    }

    private boolean allows(Access access, @Nullable PlaneRef target) {
        return switch (access) {
            case Access.Position _, Access.Store _ -> target != null;
            case Access.Read(PlaneRef.Input input, var _) ->
                isInput(input.clip())
                        && hasPlane(inputs.get(input.clip()), input.plane(), input)
                        && Math.abs((long) input.frameOffset()) <= Limits.FRAME_OFFSET;
            case Access.Read(PlaneRef plane, var _) -> plane instanceof PlaneRef.Buffer && finished.contains(plane);
            case Access.Write(PlaneRef plane) -> target == null ? isOutput(plane) : plane.equals(target);
            case Access.PropertyValue(int clip, var _) -> isInput(clip);
            case Access.HasProperty(int clip, var _) -> isInput(clip);
            case Access.SetProperty _ -> target == null;
            case Access.ArrayResize(ArrayRef array) -> array.isResizable();
            case Access.Check _, Access.FrameNumber _, Access.Parameter _, Access.ArrayOp _ -> true;
        };
    }

    /** Without custom ops, only a constant can bring another type in. */
    private static void type(Value constant) {
        Type type = constant.type();
        require(type == Type.BOOL || type == Type.I32 || type == Type.F32, "a program has only bool, i32 and f32");
    }

    private boolean isInput(int clip) {
        return clip >= 0 && clip < inputs.size();
    }

    private boolean isOutput(PlaneRef ref) {
        return ref instanceof PlaneRef.Output(int plane, var _) && hasPlane(output, plane, ref);
    }

    private static boolean hasPlane(FrameType frame, int plane, PlaneRef ref) {
        return plane >= 0
                && plane < frame.format().planeCount()
                && frame.plane(plane).equals(ref.type());
    }

    private static void require(boolean rule, String message) {
        if (!rule) {
            throw new IllegalArgumentException(message);
        }
    }
}
