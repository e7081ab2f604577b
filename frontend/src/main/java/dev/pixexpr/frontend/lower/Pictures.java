package dev.pixexpr.frontend.lower;

import dev.pixexpr.Diagnostic;
import dev.pixexpr.Diagnostic.Code;
import dev.pixexpr.Mode;
import dev.pixexpr.Size;
import dev.pixexpr.frontend.flow.Temp;
import dev.pixexpr.frontend.text.NearMiss;
import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Limits;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Samples;
import dev.pixexpr.ir.Value;
import java.math.BigInteger;
import java.util.OptionalInt;

/** Reads and writes samples. After it has reported an error, a method returns something harmless. */
public final class Pictures {
    /** A ratio of sides with terms up to this is likely to hold at other sizes too, so code may have it as constants. */
    private static final int SIMPLE_RATIO = 16;

    private final KernelDraft pass;
    private final PlaneDraft target;
    private final GraphDraft clips;
    private boolean writes;

    Pictures(KernelDraft pass, PlaneDraft target) {
        this.pass = pass;
        this.target = target;
        clips = target.graph();
    }

    /** Returns an input. */
    public ClipRef input(int number) {
        int count = target.spec().inputs().size();
        if (number >= count) {
            String name = ClipRef.inputName(number);
            String given = count == 1
                    ? "the only input is `x`"
                    : "the inputs are `x` to " + Diagnostic.quote(ClipRef.inputName(count - 1));
            pass.error(
                    Code.NO_SUCH_INPUT,
                    "there is no input " + Diagnostic.quote(name) + ": " + given,
                    clips.stageNamed(name) < 0 ? null : NearMiss.didYouMean("$" + name));
        }
        return new ClipRef(false, number < count ? number : 0, OptionalInt.empty());
    }

    /** Returns an earlier stage. */
    public ClipRef stage(String name) {
        int clip = clips.stageNamed(name);
        if (clip >= 0 && clip < clips.nextClip()) {
            return new ClipRef(false, clip, OptionalInt.empty());
        }
        if (clip < 0) {
            pass.error(
                    Code.NO_SUCH_STAGE,
                    "there is no stage " + Diagnostic.quote(name),
                    NearMiss.didYouMean(name, clips.stageNames()));
        } else {
            pass.error(
                    Code.NO_SUCH_STAGE,
                    clips.describe(clip) + (clip == clips.nextClip() ? " cannot read itself" : " comes later"),
                    "a stage reads the inputs and the stages above it");
        }
        return new ClipRef(false, target.stage().base(), OptionalInt.empty());
    }

    /** Returns the result of an earlier pass. */
    public ClipRef buffer(int number) {
        if (number >= pass.index()) {
            pass.error(
                    Code.NO_SUCH_BUFFER,
                    "`buf" + number + "` is not the result of an earlier pass: this is pass " + pass.index());
        }
        return new ClipRef(true, number, OptionalInt.empty());
    }

    /** Returns one plane of an input or a stage. */
    public ClipRef plane(ClipRef clip, int plane) {
        if (clip.isBuffer()) {
            pass.error(Code.NO_SUCH_PLANE, "a buffer has no planes to choose from");
            return clip;
        }
        int index = existing(plane, clips.type(clip.index()), clips.describe(clip.index()));
        return new ClipRef(false, clip.index(), OptionalInt.of(index));
    }

    /** Returns the type of a clip's chosen plane, or else of the one that goes with the current plane. */
    public PlaneType typeOf(ClipRef clip) {
        return clip.isBuffer()
                ? target.buffer(clip.index()).type()
                : clips.type(clip.index()).plane(planeIndex(clip));
    }

    /** Returns the type of a plane of the output. */
    public PlaneType outputType(int plane) {
        return output(plane).type();
    }

    /** Returns the current column or row. Pixel mode only. */
    public Temp position(Access.Position axis) {
        return pass.compute((b, _) -> b.apply(Basic.TO_FLOAT, b.apply(axis)));
    }

    /** Returns the sample at an offset from the current position, {@code dt} frames on. Pixel mode only. */
    public Temp read(ClipRef clip, int dx, int dy, int dt, Boundary boundary) {
        PlaneRef plane = resolveHere(clip, dt);
        PlaneType here = pass.planeType();
        PlaneType there = plane.type();
        Access.Read read = new Access.Read(plane, dx == 0 && dy == 0 ? Boundary.CLAMP : boundary);
        return pass.compute((b, _) -> {
            Value column = scale(b, Access.Position.COLUMN, there.width(), here.width());
            Value row = scale(b, Access.Position.ROW, there.height(), here.height());
            Value bits = b.apply(
                    read, shift(b, column, dx, there.width(), boundary), shift(b, row, dy, there.height(), boundary));
            return Samples.decode(b, there.sample(), bits);
        });
    }

    /** Returns the sample at a position, which is rounded half to even. In frame mode the plane must be chosen. */
    public Temp readAt(ClipRef clip, Temp column, Temp row, Boundary boundary) {
        Access.Read read = new Access.Read(resolve(clip, 0), boundary);
        return pass.compute(
                (b, v) -> {
                    Value bits = b.apply(read, FloatOp.nearest(b, v[0]), FloatOp.nearest(b, v[1]));
                    return Samples.decode(b, read.plane().type().sample(), bits);
                },
                column,
                row);
    }

    /** Writes a sample of the pass's own plane at a position, which is truncated. Pixel mode only. */
    public void write(Temp value, Temp column, Temp row) {
        write(pass.destination(), value, column, row);
    }

    /** Writes a sample of a plane of the output at a position, which is rounded half to even. Frame mode only. */
    public void write(int plane, Temp value, Temp column, Temp row) {
        write(output(plane), value, column, row);
    }

    /** Returns whether the pass writes anywhere but at the current position. */
    boolean writes() {
        return writes;
    }

    /** As {@link #resolve}, for a read that starts from the current position. */
    PlaneRef resolveHere(ClipRef clip, int frameOffset) {
        if (!hasOutputsSize(clip)) {
            String message = "%s is %s, but the output is %s"
                    .formatted(
                            clips.describe(clip.index()), Size.of(clips.type(clip.index())), Size.of(target.output()));
            pass.error(Code.INPUT_SIZE, message, "a clip of another size can be read only by absolute position");
        }
        return resolve(clip, frameOffset);
    }

    /** Returns the clip's chosen plane, or else the one that goes with the current plane. */
    PlaneRef planeOf(ClipRef clip, int frameOffset) {
        return clip.isBuffer()
                ? target.buffer(clip.index())
                : new PlaneRef.Input(target.stage().inputOf(clip.index()), planeIndex(clip), frameOffset, typeOf(clip));
    }

    private int planeIndex(ClipRef clip) {
        return clip.plane().orElse(target.planeOf(clips.type(clip.index())));
    }

    private boolean hasOutputsSize(ClipRef clip) {
        return clip.isBuffer() || Size.of(clips.type(clip.index())).equals(Size.of(target.output()));
    }

    /** Returns the plane that a read of a clip takes. */
    private PlaneRef resolve(ClipRef clip, int frameOffset) {
        if (clip.isBuffer() && frameOffset != 0) {
            pass.error(Code.FRAME_OFFSET, "a buffer has no other frames");
        } else if (frameOffset < -Limits.FRAME_OFFSET || frameOffset > Limits.FRAME_OFFSET) {
            pass.error(Code.FRAME_OFFSET, "a read reaches at most 64 frames back or ahead, not " + frameOffset);
        }
        if (!clip.isBuffer() && clip.plane().isEmpty()) {
            target.stage().noteBareRead(clip.index(), pass.span());
            checkSubsampling(clip);
        }
        return planeOf(clip, frameOffset);
    }

    private void checkSubsampling(ClipRef clip) {
        PlaneType there = typeOf(clip);
        PlaneType here = pass.planeType();
        if (hasOutputsSize(clip) && (there.width() != here.width() || there.height() != here.height())) {
            int plane = planeIndex(clip);
            String message = "plane %d of %s is %dx%d, but plane %d of the output is %dx%d"
                    .formatted(
                            plane,
                            clips.describe(clip.index()),
                            there.width(),
                            there.height(),
                            target.plane(),
                            here.width(),
                            here.height());
            pass.error(
                    Code.PLANE_SIZE,
                    message,
                    clips.spellPlane(clip.index(), plane) + " reads it at the scaled position");
        }
    }

    private void write(PlaneRef plane, Temp value, Temp column, Temp row) {
        writes = true;
        boolean truncates = target.spec().mode() == Mode.PIXEL;
        pass.perform(
                (b, v) -> b.perform(
                        new Access.Write(plane),
                        truncates ? b.apply(Basic.TO_INT, v[1]) : FloatOp.nearest(b, v[1]),
                        truncates ? b.apply(Basic.TO_INT, v[2]) : FloatOp.nearest(b, v[2]),
                        pass.watcher().encode(b, plane, v[0])),
                value,
                column,
                row);
    }

    private PlaneRef output(int plane) {
        FrameType frame = target.output();
        int index = existing(plane, frame, "the output");
        return new PlaneRef.Output(index, frame.plane(index));
    }

    private int existing(int plane, FrameType frame, String name) {
        int count = frame.format().planeCount();
        if (plane >= 0 && plane < count) {
            return plane;
        }
        String planes = count == 1 ? "only plane 0" : "planes 0 to " + (count - 1);
        pass.error(Code.NO_SUCH_PLANE, name + " has no plane " + plane + ": " + frame.format() + " has " + planes);
        return 0;
    }

    /** A position is below 2^16 and a size at most that, so the unsigned product fits. */
    private Value scale(Builder b, Access.Position axis, int to, int from) {
        Value position = b.apply(axis);
        if (to == from) {
            return position;
        }
        clips.noteSize();
        int common = BigInteger.valueOf(to).gcd(BigInteger.valueOf(from)).intValue();
        if (Math.max(to, from) / common > SIMPLE_RATIO) {
            Value product = b.apply(Basic.IMUL, position, new Access.Size(axis, to).integer(b));
            return b.apply(Basic.UDIV, product, new Access.Size(axis, from).integer(b));
        }
        Value product = to == common ? position : b.apply(Basic.IMUL, position, b.i32(to / common));
        return from == common ? product : b.apply(Basic.UDIV, product, b.i32(from / common));
    }

    /** Adds an offset that reads the same samples as the given one, and is too small to overflow. */
    private Value shift(Builder b, Value position, int offset, int size, Boundary boundary) {
        int small = switch (boundary) {
            case CLAMP -> Math.clamp(offset, -size, size);
            case MIRROR -> Math.floorMod((long) offset + size, 2 * size) - size;
        };
        if (small != offset) {
            clips.noteSize();
        }
        return small == 0 ? position : b.apply(Basic.IADD, position, b.i32(small));
    }
}
