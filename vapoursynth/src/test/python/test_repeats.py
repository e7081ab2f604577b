"""A call that FrameEval makes again is answered without Java. That changes nothing."""

from collections.abc import Callable

import pytest
import vapoursynth as vs

from support import contents, core, noise, output_of, sample, std


def each_frame(like: vs.VideoNode, make: Callable[[int], vs.VideoNode]) -> vs.VideoNode:
    return std.FrameEval(like, lambda n: make(n))  # The host passes `n` by name.


@pytest.mark.parametrize("texts", [["x y - N +", ""], ["", "y^2", "x[0,0,-1] y[1,0,2] max"], ["x y.Seed +"]])
def test_each_repeat_reads_its_own_clips(texts: list[str]) -> None:
    clips = [noise(vs.YUV444P8, seed, length=length) for seed, length in enumerate((24, 9, 24, 5))]

    def make(n: int, backend: str) -> vs.VideoNode:
        return core.pixexpr.Expr([clips[n % 2 * 2], clips[n % 4]], texts, backend=backend)

    repeated, reference = (each_frame(clips[0], lambda n, on=on: make(n, on)) for on in ("llvm", "reference"))
    assert contents(repeated) == contents(reference)


def test_calls_that_differ_are_told_apart_and_old_models_go() -> None:
    clips = [std.BlankClip(format=format, width=8, height=4, length=360, color=3) for format in (vs.GRAY8, vs.GRAY16)]

    def make(n: int) -> vs.VideoNode:
        return core.pixexpr.Expr(clips[n // 3 % 2], "x $lift +", params=[f"lift={n // 6 % 40}"], format=vs.GRAY8)

    clip = each_frame(clips[0], make)
    assert [sample(clip, n) for n in range(360)] == [3 + n // 6 % 40 for n in range(360)]


def test_models_come_and_go_under_many_threads() -> None:
    """The C library scribbles on what is freed, so a repeat that outlived its model's tape would show."""
    script = """
    core.num_threads = 8
    source = blank(6000)
    def added(n):
        return n // 24 % 45 if n % 2 else n % 6
    clip = core.std.FrameEval(source, lambda n: core.pixexpr.Expr(source, "x $lift +", params=f"lift={added(n)}"))
    pixexpr.load()
    print(all(frame[0][63, 63] == 10 + added(n) for n, frame in enumerate(clip.frames(16))))
    """
    assert output_of(script, MALLOC_PERTURB_="85") == "True"


def test_a_repeat_that_fails_says_why() -> None:
    source = noise(vs.GRAY8, length=20)
    clip = each_frame(source, lambda _: core.pixexpr.Expr(source, "a{}^4 N N 16 = 9 0 ? a{}! 0 a{}@"))
    assert [sample(clip, n) for n in range(16)] == list(range(16))
    with pytest.raises(vs.Error, match=r"Expr: .*array"):
        clip.get_frame(16)
    assert sample(clip, 17) == 17


def test_repeats_come_with_java_stopped() -> None:
    script = """
    pixexpr.install()
    core.num_threads = 1
    source = blank(50)
    clip = core.std.FrameEval(source, lambda n: source.akarin.Expr("x N +"))
    for n in range(4):
        clip.get_frame(n)
    jvm = ctypes.POINTER(ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)))()
    ctypes.CDLL("libjvm.so").JNI_GetCreatedJavaVMs(ctypes.byref(jvm), 1, None)
    jvm[0][3](jvm)
    signal.alarm(20)
    print(clip.get_frame(32)[0][0, 0], flush=True)
    os._exit(0)
    """
    assert output_of(script) == "42"
