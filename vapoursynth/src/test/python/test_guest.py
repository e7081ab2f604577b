"""A guest must never hurt its host. Each script here has a process of its own."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import pixexpr
from support import PREAMBLE, ROOT, output_of, run_script

# The JVM raises SIGSEGV to stop a thread in compiled code, as collections under several threads must.
BUSY = """
def busy(seconds):
    clip = pixexpr.load().Expr(blank(24, 16), "0 #again 1 + dup 300 < again#", backend="reference")
    core.std.SetVideoCache(clip, mode=0)
    end = time.monotonic() + seconds
    # No frame is left under way, as the host would hand it to a Python that has ended, and crash.
    while time.monotonic() < end:
        list(clip.frames(4))
core.num_threads = 3
"""


def test_faulthandler_may_come_and_go() -> None:
    script = """
import faulthandler
use()
stop = threading.Event()
def toggle():
    while not stop.wait(0.001):
        faulthandler.disable() if faulthandler.is_enabled() else faulthandler.enable()
thread = threading.Thread(target=toggle)
thread.start()
busy(2)
stop.set()
thread.join()
print(use())
"""
    assert output_of(BUSY + script, "-X", "faulthandler") == "11"


def test_a_library_that_is_loaded_later_cannot_take_the_jvms_handler(tmp_path: Path) -> None:
    source = "#include <signal.h>\n__attribute__((constructor)) static void f(void) { signal(SIGSEGV, SIG_DFL); }"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "late.so"], input=source, text=True, check=True
    )
    script = f"""
use()
ctypes.CDLL({str(tmp_path / "late.so")!r})
signal.signal(signal.SIGSEGV, signal.SIG_DFL)
status = open("/proc/self/status").read()
print(int(status.split("SigCgt:")[1].split()[0], 16) >> signal.SIGSEGV - 1 & 1)
"""
    assert output_of(script) == "1"


@pytest.mark.parametrize("when", ["before", "after", "never"])
def test_the_hosts_own_crash_is_its_own(when: str, tmp_path: Path) -> None:
    script = f"""
import faulthandler, resource
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.chdir({str(tmp_path)!r})
if {when == "before"}: faulthandler.enable()
use()
if {when == "after"}: faulthandler.enable()
ctypes.string_at(8)
"""
    done = run_script(script)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (-signal.SIGSEGV, "", [])
    assert done.stderr.startswith("Fatal Python error: Segmentation fault") == (when != "never")


def test_ctrl_c_is_pythons() -> None:
    script = """
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts with it ignored.
signal.alarm(60)
try:
    clip = pixexpr.load().Expr(blank(10**8), "x N +")
    clip.get_frame(0)
    print("running", flush=True)
    for n in range(len(clip)):
        clip.get_frame(n)
except KeyboardInterrupt:
    print("interrupted")
finally:
    print(use())
"""
    with subprocess.Popen([sys.executable, "-c", PREAMBLE + script], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        assert process.stdout.readline() == "running\n"
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[0], process.returncode) == ("interrupted\n11\n", 0)


def test_a_fork_works_before_first_use_and_is_an_error_after() -> None:
    script = """
def in_child(action):
    if os.fork() == 0:
        signal.alarm(60)
        try:
            print(action(), flush=True)
        except vs.Error as error:
            print("forked" in str(error), flush=True)
        os._exit(0)
    assert os.wait()[1] == 0
pixexpr.install()
in_child(use)
clips = [blank().std.Expr("x 2 +")]
in_child(use)
in_child(lambda: clips[0].get_frame(0))
in_child(clips.clear)
import subprocess
print(subprocess.run("true").returncode, use())
"""
    assert output_of(script, "-W", "ignore").split() == ["11", "True", "True", "None", "0", "11"]


def test_the_state_of_the_process_stays() -> None:
    script = """
import locale, resource
locale.setlocale(locale.LC_ALL, "C")
resource.setrlimit(resource.RLIMIT_NOFILE, (200, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
def state():
    status = dict(line.split(":", 1) for line in open("/proc/self/status"))
    caught = int(status["SigCgt"], 16) & (2**31 - 1) & ~sum(1 << number - 1 for number in (4, 7, 8, 11))
    signals = caught, status["SigIgn"], status["SigBlk"]
    return locale.setlocale(locale.LC_ALL), resource.getrlimit(resource.RLIMIT_NOFILE), signals
before = state()
print(use(), state() == before)
"""
    assert output_of(script, LC_ALL="C.UTF-8") == "11 True"


def test_nothing_goes_to_standard_output() -> None:
    done = run_script("use('x 017 +')", PIXEXPR_PLUGIN_OPTS="-XX:+PrintCompilation -XX:+PrintCommandLineFlags")
    assert (done.returncode, done.stdout) == (0, "")
    assert "java.lang" in done.stderr


def test_options_for_other_java_programs_are_ignored() -> None:
    assert output_of("print(use())", JAVA_TOOL_OPTIONS="-XX:+UseG1GC", _JAVA_OPTIONS="-Xmx1k", LC_ALL="C") == "11"


@pytest.mark.parametrize(("option", "reason"), [("-Xmx1k", "heap"), ("-Xnonsense", "-Xnonsense")])
def test_a_java_that_cannot_start_fails_the_call(option: str, reason: str) -> None:
    script = """
for _ in range(2):
    try:
        use()
    except vs.Error as error:
        print(str(error).replace("\\n", " "))
"""
    lines = output_of(script, PIXEXPR_PLUGIN_OPTS=option).splitlines()
    assert [line.startswith("Java cannot be started: ") and reason in line for line in lines] == [True, True]


def test_another_java_in_the_process_fails_the_call() -> None:
    library = Path(pixexpr.__file__).with_name("runtime") / "lib/server/libjvm.so"
    done = run_script(f"ctypes.CDLL({str(library)!r})\nuse()")
    assert (done.returncode, "another Java runtime" in done.stderr) == (1, True)


def test_running_out_of_memory_fails_the_call() -> None:
    script = """
try:
    use("x " + "N + " * 400_000)
except vs.Error as error:
    print(error)
print(use())
"""
    assert re.fullmatch("Expr: there is not enough memory.*\n11", output_of(script, PIXEXPR_PLUGIN_OPTS="-Xmx32m"))


def test_small_stacks_work_and_the_main_stack_stays_whole() -> None:
    script = """
blank()
threading.stack_size(64 * 1024)
thread = threading.Thread(target=lambda: print(use()))
thread.start()
thread.join()
use()
sys.setrecursionlimit(10**6)
def descend(depth):
    return depth and sum(map(descend, [depth - 1]))
print(descend(6000))
"""
    assert output_of(script).split() == ["11", "0"]


def test_many_cores_come_and_go() -> None:
    script = """
class Policy(vs.EnvironmentPolicy):
    current = None
    def on_policy_registered(self, api): Policy.api = api
    def on_policy_cleared(self): pass
    def get_current_environment(self): return Policy.current
    def set_environment(self, environment):
        before, Policy.current = Policy.current, environment
        return before
vs.register_policy(Policy())
alive, total = [], 0
for number in range(60):
    Policy.current = Policy.api.create_environment()
    alive.append(Policy.current)
    if number == 0:
        pixexpr.install()
    total += blank().akarin.Expr("x 1 +").std.Invert().get_frame(0)[0][0, 0]
    # Later cores repeat a call whose model is of a core that has gone.
    total += core.std.FrameEval(blank(), lambda n: blank().akarin.Expr("x 2 +")).get_frame(0)[0][0, 0]
    while len(alive) > (number + 1) % 2:
        Policy.api.destroy_environment(alive.pop(0))
import gc
gc.collect()
print(total, len(os.listdir("/proc/self/task")) < 40)
"""
    assert output_of(script) == f"{60 * (244 + 12)} True"


@pytest.mark.parametrize("delay", [0.01, 0.15, 0.4])
@pytest.mark.parametrize("leave", ["sys.exit(3)", "ctypes.CDLL(None).exit(3)"])
def test_exit_with_work_pending(leave: str, delay: float) -> None:
    """One thread makes filters, and a worker compiles them."""
    script = f"""
use()
def work():
    for number in range(10**6):
        pixexpr.load().Expr(source, "x " + f"X {{number}} + sin + " * 30).get_frame(0)
source = blank()
threading.Thread(target=work, daemon=True).start()
time.sleep({delay})
{leave}
"""
    assert run_script(script, PIXEXPR_CACHE="off").returncode == 3


OTHER_LLVM = """
def other_llvm():
    llvm = ctypes.CDLL(os.environ["OTHER_LLVM"], os.RTLD_LAZY)
    def call(name, *arguments):
        function = getattr(llvm, name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))
    text = b"define i32 @f(i32 %a) { %b = add i32 %a, %a\\n ret i32 %b }"
    module = ctypes.c_void_p()
    buffer = call("LLVMCreateMemoryBufferWithMemoryRangeCopy", text, ctypes.c_size_t(len(text)), b"f")
    call("LLVMParseIRInContext", call("LLVMContextCreate"), buffer, ctypes.byref(module), None)
    for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
        call("LLVMInitializeX86" + part)
    target = call("LLVMGetTargetFromName", b"x86-64")
    machine = call("LLVMCreateTargetMachine", target, b"x86_64-linux-gnu", b"", b"", 2, 0, 0)
    call("LLVMTargetMachineEmitToMemoryBuffer", machine, module, 0, None, ctypes.byref(buffer))
    return b"retq" in ctypes.string_at(call("LLVMGetBufferStart", buffer))
"""


@pytest.mark.parametrize("order", ["other_llvm(), use(), other_llvm()", "use() > 0, use('x 1 + X -'), other_llvm()"])
def test_llvmexprs_llvm_may_be_loaded_before_or_after(order: str) -> None:
    library = next(Path(sys.base_prefix, "lib").glob("libLLVM.so.21*"))
    output = output_of(f"{OTHER_LLVM}print({order}, use('x Y + 1 +'))", OTHER_LLVM=str(library), PIXEXPR_CACHE="off")
    assert output == "True 11 True 11"


MEMORY = """
def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
def pull(clip, first, end):
    for frame in clip[first:end].frames(close=True):
        pass
"""


def test_many_frames_add_little_memory() -> None:
    script = """
clip = blank(4000)
pull(clip, 0, 100)
before = megabytes()
for number in range(50):
    clip = pixexpr.load().Expr(clip, f"x {number % 5} + 2 /", fuse=False)
pull(clip, 0, 4000)
print(megabytes() - before)
"""
    assert float(output_of(MEMORY + script)) <= 200


def test_filters_that_frame_eval_drops_are_forgotten() -> None:
    """A heap of this size could not hold them."""
    script = """
pixexpr.install()
source = blank(12_000)
def make(n):
    return source.std.Expr("x 1 +").akarin.Expr("x 2 *").akarin.PropExpr(lambda: {"A": "N"})
clip = core.std.FrameEval(source, make)
pull(clip, 0, 6000)
before = megabytes()
pull(clip, 6000, 12_000)
print(megabytes() - before)
"""
    # The optimising compiler would take tens of megabytes at a time of its own choosing.
    options = "-Xmx32m -XX:+AlwaysPreTouch -XX:TieredStopAtLevel=1"
    assert float(output_of(MEMORY + script, PIXEXPR_PLUGIN_OPTS=options)) < 8


def test_llvm_waits_for_a_frame_and_a_second_run_does_without_it(tmp_path: Path) -> None:
    script = """
def has_llvm():
    return "libLLVM" in open("/proc/self/maps").read()
clip = pixexpr.load().Expr(blank(), "x 1 +")
print(has_llvm(), clip.get_frame(0)[0][0, 0], has_llvm())
"""
    assert [output_of(script, PIXEXPR_CACHE=str(tmp_path)) for _ in range(2)] == ["False 11 True", "False 11 False"]


def test_the_cache_for_quick_starts_is_accepted() -> None:
    assert output_of("print(use())", PIXEXPR_PLUGIN_OPTS="-XX:AOTMode=on") == "11"


def test_the_readmes_script_gives_its_video_without_java_on_the_path(tmp_path: Path) -> None:
    pages = (ROOT / "README.md", ROOT / "docs/vapoursynth.md")
    scripts = [script for page in pages for script in re.findall(r"(?s)```python\n(.*?)```", page.read_text("utf-8"))]
    whole = [script for script in scripts if "set_output" in script]
    assert whole
    for script in whole:
        (tmp_path / "script.vpy").write_text(script, "utf-8")
        command = [Path(sys.base_prefix, "bin/vspipe"), "-c", "y4m", "-e", "2", tmp_path / "script.vpy", "-"]
        env = {name: os.environ[name] for name in ("PYTHONPATH", "PIXEXPR_CACHE")} | {"PATH": f"{sys.base_prefix}/bin"}
        video = subprocess.run(command, env=env, capture_output=True, timeout=60, check=True).stdout
        header, *frames = video.split(b"FRAME\n")
        assert (header[:9], len(frames), len({len(frame) for frame in frames})) == (b"YUV4MPEG2", 3, 1)
        assert len(set(frames[0])) > 10
