"""Uses the plugin as scripts do, while Java records what it loads. That becomes the cache for quick starts."""

import contextlib
import ctypes

import vapoursynth as vs

import pixexpr

POSTFIX = (
    "x 16 - 1.164 * y + 2 /",
    "x y - abs 3 > x y z clip x ? x.Gain 0 max +",
    "x[-1,-1] x[0,-1]:m 2 * + x[1,0] max y[0,1] min 9 / v! v@ v@ * sqrt",
    "x 255 / 0.45 pow X sin * X Y N + y[] + x[-1,0] x[1,0] sort3 drop swap drop",
)
INFIX = "s = 0\nfor (i = 0; i < 3; i += 1) { s += dyn($x, $X + i, $Y) }\nRESULT = s > 1 ? s / 3 : $x"


def use(core: vs.Core) -> None:
    for format in (vs.YUV420P8, vs.GRAY16, vs.RGBS):
        source = core.std.BlankClip(format=format, width=320, height=180, length=100)
        clips = [core.std.Expr([source, source], ["x y + 2 /", ""][: source.format.num_planes])]
        clips += [core.akarin.Expr([source, source, source], text, boundary=1) for text in POSTFIX]
        chain = source.std.Expr("x 2 *").std.Minimum().std.MakeDiff(source)
        clips.append(core.std.MaskedMerge(source, chain, chain).akarin.Expr("x[1,0] x +"))
        clips.append(core.pixexpr.Expr(source, INFIX, infix=1))
        clips.append(source.llvmexpr.SingleExpr("0 0 x^0[] Corner$"))
        clips.append(core.akarin.Select([source, source], source.akarin.PropExpr(lambda: {"A": "N 2 %"}), "x.A"))
        clips.append(core.std.FrameEval(source, lambda n, source=source: source.std.Expr("x 1 +").akarin.Expr("x 2 *")))
        clips.append(core.std.FrameEval(source, lambda n, source=source: source.std.Expr("x 3 +")))
        for clip in clips:
            for number in range(len(clip)):
                clip.get_frame(number)
    with contextlib.suppress(vs.Error):
        core.std.Expr(source, "x +")


def stop_java() -> None:
    """Call DestroyJavaVM, the fourth entry in the table of a JavaVM. Java writes its cache only then."""
    jvm = ctypes.POINTER(ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)))()
    ctypes.CDLL("libjvm.so").JNI_GetCreatedJavaVMs(ctypes.byref(jvm), 1, None)
    jvm[0][3](jvm)


if __name__ == "__main__":
    pixexpr.install()
    # The second time, code that has left the cache in memory is read from disk, as in a script's second run.
    use(vs.core)
    use(vs.core)
    stop_java()
