"""After its first frames, a filter runs from a tape, without Java. That changes nothing."""

import pytest
import vapoursynth as vs

from support import contents, core, logged, noise, output_of, sample, std

PROGRAMS = [
    ["x y + 2 /", ""],
    ["", "x^2", "y^1"],
    ["x 0.7 pow N + $gain *"],
    ["x[0,0,-2] y[0,0,3] max"],
    ["x[-2,0] x[2,0] + x[1,0] * 0.5 pow ## buf0[0,-3] buf0[0,3] + buf0[1,1] - y +"],
    ["0 i! x s! #again s@ 1.1 * s! i@ 1 + i! i@ y < i@ 40 < and again# s@"],
    # These stay in Java.
    ["x y.Seed +"],
    ["x x:mean -"],
    ["x Y X @[] ^exit^"],
]


@pytest.mark.parametrize("format", [vs.YUV444P8, vs.RGBS])
@pytest.mark.parametrize("texts", PROGRAMS)
def test_every_frame_is_the_references(format: int, texts: list[str]) -> None:
    clips = [noise(format, 1, length=8, width=40, height=40), noise(format, 2, length=6, width=40, height=40)]
    params = ["gain=0.75"] if "$" in texts[0] else []
    taped, reference = (core.pixexpr.Expr(clips, texts, params=params, backend=on) for on in ("llvm", "reference"))
    assert contents(taped) == contents(reference)


def test_a_frame_that_fails_says_why_and_later_ones_come() -> None:
    clip = core.pixexpr.Expr(noise(vs.GRAY8, length=9), "a{}^4 N N 6 = 9 0 ? a{}! 0 a{}@")
    assert [sample(clip, n) for n in range(6)] == list(range(6))
    with pytest.raises(vs.Error, match=r"Expr: .*array"):
        clip.get_frame(6)
    assert sample(clip, 7) == 7


def test_a_stage_that_turns_out_to_be_shared_leaves_the_tape() -> None:
    log: list[int] = []
    source = logged(noise(vs.GRAY8, length=12), log)
    std.SetVideoCache(source, mode=0)
    first = core.pixexpr.Expr(source, "x 0.7 pow x[1,0] sin +")
    second = core.pixexpr.Expr(first, "x 3 *")
    std.SetVideoCache(first, mode=1, fixedsize=1, maxsize=12)
    for n in range(4):
        second.get_frame(n)
    kept = [sample(first, n) for n in range(12)]
    log.clear()
    assert [sample(second, n) for n in range(4, 12)] == [3 * value for value in kept[4:]]
    assert log == []


def test_frames_come_with_java_stopped_and_on_a_thread_that_flushes_subnormals() -> None:
    script = """
    pixexpr.install()
    core.num_threads = 1
    libm = ctypes.CDLL("libm.so.6")
    def flush(n, f):
        environment = (ctypes.c_uint32 * 8)()
        libm.fegetenv(environment)
        word, bits = (7, 0x8040) if os.uname().machine == "x86_64" else (0, 1 << 24)
        environment[word] |= bits
        libm.fesetenv(environment)
        return f
    source = core.std.BlankClip(format=vs.GRAYS, width=64, height=8, length=50, color=2**-120)
    source = core.std.ModifyFrame(source, source, flush)
    clips = [source.std.Expr("x 65536 /").akarin.Expr("x[1,0] N *"), blank(50).std.Invert()]
    for clip in clips:
        for n in range(4):
            clip.get_frame(n)
    jvm = ctypes.POINTER(ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)))()
    ctypes.CDLL("libjvm.so").JNI_GetCreatedJavaVMs(ctypes.byref(jvm), 1, None)
    jvm[0][3](jvm)
    signal.alarm(20)
    print(*(clip.get_frame(32)[0][0, 0] for clip in clips), flush=True)
    os._exit(0)
    """
    assert output_of(script).split() == [str(2**-131), "245"]
