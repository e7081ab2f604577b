"""Build the VapourSynth plugin if need be, and print the folder to put on PYTHONPATH."""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import guest_llvm
import host
import wheel_file

SOURCES = Path(__file__).resolve().parents[1]
ROOT = SOURCES.parents[2]

# The command line's jars that the plugin needs too.
OUR_JARS = ("api", "ir", "optimizer", "frontend", "interpreter", "backend-*", "engine", "vapoursynth")
JAR_PATTERNS = (*(f"pixexpr-{name}-[0-9]*.jar" for name in OUR_JARS), "lwjgl-*.jar")
LICENCES = ("LLVM.txt", "BSD-3-Clause.txt", "MIT.txt", "glslang.txt")


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    try:
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        sys.exit(f"pixexpr: {command[0]} is needed to build the plugin, and was not found")
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}pixexpr: the plugin cannot be built, because {command[0]} failed")


def version_of(lib: Path) -> str:
    return next(lib.glob("pixexpr-vapoursynth-*.jar")).stem.removeprefix("pixexpr-vapoursynth-")


def compile_shim(package: Path, java_home: Path, version: str) -> None:
    major, minor = version.split(".")[:2]
    # Tells this build's native code from another's, in the cache on disk.
    jars = hashlib.sha256(b"".join(jar.read_bytes() for jar in sorted(package.glob("lib/pixexpr-*.jar"))))
    includes = (host.include_folder(), java_home / "include", java_home / "include/linux")
    run(
        os.environ.get("CC", "cc"),
        *("-std=gnu11", "-O2", "-Wall", "-Wextra", *os.environ.get("CFLAGS", "").split()),
        *("-D_GNU_SOURCE", f"-DPIXEXPR_MAJOR={major}", f"-DPIXEXPR_MINOR={minor}"),
        f'-DPIXEXPR_BUILD="{jars.hexdigest()}"',
        *(f"-isystem{folder}" for folder in includes),
        # The host unloads its plugins with each core, but a JVM and a signal handler are there for good.
        *("-shared", "-fPIC", "-fvisibility=hidden", "-pthread", "-Wl,-z,nodelete,-z,now"),
        *sorted((SOURCES / "c").glob("*.c")),
        *("-lm", "-o", package / "libpixexpr.so"),
    )


def copy_libraries(lib: Path, to: Path) -> None:
    to.mkdir()
    jars = [jar for pattern in JAR_PATTERNS for jar in sorted(lib.glob(pattern))]
    for jar in jars:
        shutil.copyfile(jar, to / jar.name)
    with zipfile.ZipFile(to / "plugin.jar", "w") as index:
        names = "\n  ".join(jar.name for jar in jars)
        index.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\nClass-Path: {names}\n")
    if (lib / "libLLVM.so").exists():
        guest_llvm.copy(lib / "libLLVM.so", to / "libLLVM.so")


def link_runtime(java_home: Path, to: Path) -> None:
    run(
        *(java_home / "bin/jlink", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"),
        *("--add-modules", "java.base,jdk.unsupported", "--no-header-files", "--no-man-pages", "--output", to),
    )


def copy_licences(to: Path) -> None:
    shutil.copytree(SOURCES / "licenses", to)
    shutil.copyfile(ROOT / "LICENSE", to / "LICENSE")
    for name in LICENCES:
        shutil.copyfile(ROOT / "cli/src/dist/licenses" / name, to / name)


def train(package: Path) -> None:
    """Make Java's ahead-of-time cache. It fits only this runtime and these jars, so it stays with them."""
    with tempfile.TemporaryDirectory() as work:
        settings = {
            "PYTHONPATH": str(package.parent),
            # Java later compiles at once, and for good, what it compiled here, and as it did. The quick compiler serves
            # the path of a call at a third of the cost. Loops over samples are not trained, and so get the best one.
            "PIXEXPR_PLUGIN_OPTS": f"-XX:TieredStopAtLevel=1 -XX:AOTCacheOutput={work}/plugin.aot",
            "PIXEXPR_CACHE": f"{work}/code",
        }
        run(sys.executable, "-B", Path(__file__).with_name("training.py"), env=os.environ | settings)
        shutil.move(f"{work}/plugin.aot", package / "lib")


def build(lib: Path, java_home: Path, folder: Path) -> None:
    print("pixexpr: building the VapourSynth plugin", file=sys.stderr)
    unfinished = folder.with_suffix(".part")
    shutil.rmtree(unfinished, ignore_errors=True)
    package = unfinished / "pixexpr"
    shutil.copytree(SOURCES / "python/pixexpr", package, ignore=shutil.ignore_patterns("__pycache__"))
    copy_libraries(lib, package / "lib")
    compile_shim(package, java_home, version_of(lib))
    link_runtime(java_home, package / "runtime")
    copy_licences(package / "licenses")
    train(package)
    shutil.rmtree(package / "runtime/bin")
    unfinished.rename(folder)


def main() -> None:
    lib, java_home, link = map(Path, sys.argv[1:4])
    parser = argparse.ArgumentParser(prog="pixexpr plugin", description=__doc__)
    parser.add_argument("--wheel", type=Path, metavar="FOLDER", help="write a wheel there, and print its path instead")
    wheel_folder = parser.parse_args(sys.argv[4:]).wheel
    # Beside the jars that it is made from, so that it goes when they do. The link's path stays the same.
    folder = lib.with_name("plugin")
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            build(lib, java_home, folder)
        if link.resolve() != folder.resolve():
            link.unlink(missing_ok=True)
            link.symlink_to(os.path.relpath(folder, link.parent))
    print(link if wheel_folder is None else wheel_file.write(folder / "pixexpr", version_of(lib), wheel_folder))


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"pixexpr: {error}")
