"""Which calls are computed together, and that it changes nothing."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import vapoursynth as vs

import pixexpr
from support import content, core, flat, logged, noise, sample, std

pytestmark = pytest.mark.usefixtures("installed")

HEAVY = "x 0.7 pow x[1,0] sin +"
TEXTS = [
    "x y + 2 /",
    "x y - abs 3 * N +",
    "x[-1,0] y[1,1]:m + x[0,-2] + 3 /",
    "x[0,0,-1] y[0,0,1] max",
    "Y X y[] x min",
    "x y.Seed + x.Mark 0 max -",
    "x 2 / ## buf0[1,0] y 2 / +",
    "",
]


def random_graph(seed: int) -> list[vs.VideoNode]:
    chance = random.Random(seed)
    format = chance.choice([vs.GRAY8, vs.YUV420P10, vs.GRAY16, vs.RGBS])
    clips = [noise(format, index, length=chance.choice([6, 6, 3])) for index in range(2)]
    for _ in range(10):
        x, y, z = (chance.choice(clips[-chance.choice([1, 2, 12]) :]) for _ in range(3))
        texts = chance.choices(TEXTS, k=chance.randint(1, x.format.num_planes))
        match chance.randrange(12):
            case 0:
                clips.append(std.FlipVertical(x))
            case 1:
                clips.append(core.llvmexpr.SingleExpr([x, y], "1 1 y^0[] Mark$ 1 0 0 @[]^0"))
            case 2:
                clips.append(core.std.MaskedMerge(x, y, z.std.Maximum()))
            case 3:
                clips.append(core.std.MakeDiff(x, y.std.Merge(z, 0.3), planes=0))
            case 4:
                clips.append(x.std.Expr("x 0.9 * 1 +"))
            case _:
                clips.append(core.llvmexpr.Expr([x, y], texts, boundary=chance.randrange(2)))
    return [clips[-1], chance.choice(clips[2:])]


@pytest.mark.parametrize("seed", range(16))
def test_random_graphs_give_the_same_bits_with_and_without(seed: int) -> None:
    fused = random_graph(seed)
    pixexpr.install(fuse=False, backend="reference")
    separate = random_graph(seed)
    wanted = [(output, n) for output, clip in enumerate(fused) for n in range(len(clip))] * 2
    random.Random(seed).shuffle(wanted)
    with ThreadPoolExecutor(4) as pool:
        got = list(pool.map(lambda which: content(fused[which[0]].get_frame(which[1])), wanted))
    assert got == [content(separate[output].get_frame(n)) for output, n in wanted]


def test_a_chain_and_a_diamond_become_one_filter() -> None:
    log: list[int] = []
    top = logged(flat(4, length=3), log).akarin.Expr(HEAVY)
    clip = core.akarin.Expr([top.std.Invert(), top.std.Expr("x 2 *")], "x y +")
    del top
    assert pixexpr.fused(clip) == [f"Expr: {HEAVY}", "std.Invert", "Expr: x 2 *", "Expr: x y +"]
    assert [sample(clip, n) for n in range(3)] == [pytest.approx(2.882213)] * 3
    assert (len(pixexpr.fused(clip)), log) == (4, [0, 1, 2])


def test_a_look_at_the_first_frame_does_not_cut_a_chain() -> None:
    first = flat(1, length=3).akarin.Expr(HEAVY)
    first.get_frame(0)
    clip = first.std.Expr("x 1 +")
    for n in range(3):
        clip.get_frame(n)
    assert len(pixexpr.fused(clip)) == 2


def test_a_stage_that_another_plugin_reads_is_computed_once() -> None:
    log: list[int] = []
    shared = logged(flat(1, length=4), log).akarin.Expr(HEAVY)
    clip = core.std.Expr([shared, std.FlipVertical(shared)], "x y -")
    assert [sample(clip, n) for n in range(4)] == [0] * 4
    assert pixexpr.fused(clip) == ["Expr: x y -"]
    assert log[-3:] == [1, 2, 3]


@pytest.mark.parametrize(("text", "calls"), [(HEAVY, 1), ("x 1 +", 2)])
def test_a_stage_with_two_consumers_is_repeated_only_if_it_is_light(text: str, calls: int) -> None:
    log: list[int] = []
    shared = logged(flat(1, vs.GRAY8, 3), log).akarin.Expr(text)
    one, other = shared.std.Expr("x 2 *"), shared.std.Expr("x 3 *")
    for n in range(3):
        assert sample(one, n) * 3 == sample(other, n) * 2
    assert (len(pixexpr.fused(one)), len(pixexpr.fused(other)), log) == (calls, calls, [0, 1, 2])


def test_a_consumer_that_is_gone_does_not_count() -> None:
    shared = flat(1).akarin.Expr(HEAVY)
    one, other = shared.std.Expr("x 2 *"), shared.std.Expr("x 3 *")
    del other
    assert len(pixexpr.fused(one)) == 2


def test_what_cuts_a_chain() -> None:
    def first(length: int = 3, **more: object) -> vs.VideoNode:
        return core.pixexpr.Expr(flat(0, length=length), "N", **more)

    held = core.std.Expr([flat(0, length=3), first(2)], "y")
    assert [sample(held, n) for n in range(3)] == [0, 1, 1]
    for clip in (
        held,
        first().akarin.Expr("x[0,0,1]"),
        first(fuse=False).std.Expr("x"),
        core.pixexpr.Expr(first(), "x", fuse=False),
        first(backend="java").std.Expr("x"),
        std.SetFrameProps(first(), A=1).std.Expr("x"),
    ):
        assert len(pixexpr.fused(clip)) == 1


def test_a_long_chain_is_cut_into_parts() -> None:
    clip = flat(0)
    for _ in range(640):
        clip = clip.std.Expr("x 1 +")
    assert (sample(clip), len(pixexpr.fused(clip))) == (640, 32)


def test_calls_that_pass_a_limit_only_together_stay_apart() -> None:
    text = "--- s0\nx 1 +\n" + "".join(f"--- s{stage + 1}\n$s{stage} 1 +\n" for stage in range(2099))
    clip = flat(0)
    for _ in range(2):
        clip = core.pixexpr.Expr(clip, text, backend="reference")
    assert (sample(clip), len(pixexpr.fused(clip))) == (4200, 1)


def test_fused_calls_keep_their_own_parameters() -> None:
    clip = flat(1)
    for gain in (2, 5):
        clip = core.pixexpr.Expr(clip, "x $gain * 1 +", params=f"gain={gain}")
    assert (sample(clip), len(pixexpr.fused(clip))) == (16, 2)


def test_frame_eval_fuses_its_own_calls_but_not_the_scripts() -> None:
    base, seen = flat(1).std.Expr("x 1 +"), []

    def make(n: int) -> vs.VideoNode:
        clip = base.std.Expr("x 2 *").std.Expr("x 3 +")
        seen.extend(pixexpr.fused(clip))
        return clip

    assert (sample(std.FrameEval(base, make)), seen) == (7, ["Expr: x 2 *", "Expr: x 3 +"])


def test_fusible_keeps_its_clips_alive() -> None:
    freed = []

    class Witness:
        def __call__(self, n: int, f: vs.VideoFrame) -> vs.VideoFrame:
            return f

        def __del__(self) -> None:
            freed.append(True)

    clip = core.pixexpr.Fusible(flat(3), "Three", std.ModifyFrame(flat(2), flat(2), Witness()), "x 1 +").std.Expr(
        "x 2 *"
    )
    assert (freed, sample(clip), pixexpr.fused(clip)) == ([], 6, ["Three", "Expr: x 2 *"])
    del clip
    assert freed == [True]


def test_a_reused_address_is_not_taken_for_ours() -> None:
    """While one filter is freed, the host puts off telling the next. New nodes then get the addresses of old ones."""
    mistaken: list[list[str]] = []

    class Witness:
        def __call__(self, n: int, f: vs.VideoFrame) -> vs.VideoFrame:
            return f

        def __del__(self) -> None:
            self.ours.clear()
            mistaken.extend(pixexpr.fused(clip) for clip in [std.FlipVertical(source) for _ in range(20)])

    source = flat(0)
    for _ in range(5):
        witness = Witness()
        witness.ours = [source.std.Expr("x 1 +") for _ in range(20)]
        outer = std.ModifyFrame(source, source, witness)
        del witness, outer
    assert mistaken == [[]] * 100
