# What ./pixexpr, ./test and the archive's bin/pixexpr share: finding Java and starting the command line on it.
# Every run passes through here, so the usual path starts as few processes as it can.
# shellcheck shell=bash

readonly oldest_java=25

fail() {
  printf 'pixexpr: %s\n' "$*" >&2
  exit 1
}

# java_fits HOME TOOL: whether HOME is new enough and has bin/TOOL.
java_fits() {
  local pattern='(^|[^A-Z_])JAVA_VERSION="([0-9]+)' release
  [[ -x $1/bin/$2 && -r $1/release ]] || return 1
  IFS= read -r -d '' release <"$1/release" || true
  [[ $release =~ $pattern ]] && ((BASH_REMATCH[2] >= oldest_java))
}

# find_java TOOL: sets java_home to an installation that has TOOL, which is java or javac.
find_java() {
  local what="Java $oldest_java" on_path
  [[ $1 == java ]] || what="JDK $oldest_java"
  if [[ -n ${PIXEXPR_JAVA_HOME-} ]]; then
    java_home=$PIXEXPR_JAVA_HOME
    java_fits "$java_home" "$1" || fail "PIXEXPR_JAVA_HOME is $java_home, which is not $what or later"
    return
  fi
  java_home=${JAVA_HOME-}
  [[ -n $java_home ]] && java_fits "$java_home" "$1" && return
  if on_path=$(type -P "$1") && on_path=$(readlink -f -- "$on_path"); then
    java_home=${on_path%/bin/*}
    java_fits "$java_home" "$1" && return
  fi
  for java_home in /usr/lib{,64}/jvm/* /usr/java/* /opt/{,java/}* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME-}"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
    java_fits "$java_home" "$1" && return
  done
  fail "$what or later is needed and was not found: install it (https://adoptium.net), or set JAVA_HOME to it"
}

# set_java_command LIB: sets class_path, and the array java_command to Java with its other options.
set_java_command() {
  [[ $1 != *:* ]] || fail "Java cannot load code from a path with a colon in it: $1"
  local jars=("$1"/*.jar) IFS=:
  class_path=${jars[*]}
  java_command=(
    "$java_home/bin/java"
    # Standard output carries only results, and a cache that does not fit is passed over in silence.
    -Xlog:disable -XX:+DisplayVMOutputToStderr
    # Keeps machine code out of the cache, which may be copied to another processor.
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching
    # The cache is mapped at the address that it was made for.
    -XX:ArchiveRelocationMode=0
    -XX:-UsePerfData -XX:MaxRAMPercentage=50
    --enable-native-access=ALL-UNNAMED
    -Djava.awt.headless=true -Dorg.lwjgl.system.memoryBackend=ffm
  )
  # Each segment of the code cache would clear a huge page of its own.
  [[ $OSTYPE != linux* ]] || java_command+=(-XX:+UseTransparentHugePages -XX:-SegmentedCodeCache)
  [[ ! -e $1/libLLVM.so ]] || java_command+=("-Dpixexpr.llvm.bundled=$1/libLLVM.so")
  # The serial collector starts fastest and leaves the cores to the pixels, but Java refuses to be given two.
  local collector='\+Use[A-Za-z0-9]+GC'
  [[ "${PIXEXPR_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" =~ $collector ]] ||
    java_command+=(-XX:+UseSerialGC)
}

# train CACHE LIB: makes the JDK's ahead-of-time cache from a training run, and CACHE.jar, which goes first on the class
# path with it. A failure leaves an empty file, so that it is not tried again at every start.
train() (
  status=0
  mkdir -p -- "${1%/*}" && exec 9<"${1%/*}" || exit 0
  # Of two copies that start together, one trains. Without flock both do, which is harmless.
  flock 9 || true
  [[ ! -e $1 ]] && work=$(mktemp -d "$1.XXXXXX") || exit 0
  trap 'rm -rf -- "$work"' EXIT
  [[ ! -t 3 ]] || echo "pixexpr: preparing for quick starts (once)" >&3
  unset PIXEXPR_LLVM
  export PIXEXPR_CACHE=$work
  training=("${java_command[@]}" -XX:TieredStopAtLevel=1 -cp "$1.jar:$class_path" "-XX:AOTConfiguration=$work/record")
  "${java_command[@]}" -XX:TieredStopAtLevel=1 -cp "$class_path" dev.pixexpr.cli.Restamp "$2"/picocli-*.jar "$work/jar" &&
    mv -f -- "$work/jar" "$1.jar" &&
    "${training[@]}" -XX:AOTMode=record dev.pixexpr.cli.Training "$work" &&
    "${training[@]}" -XX:AOTMode=create "-XX:AOTCache=$work/cache" || status=$?
  ((status != 130)) || exit "$status" # Ctrl-C
  if ((status == 0)); then mv -f -- "$work/cache" "$1"; else touch -- "$1"; fi || true
) 3>&2 </dev/null >/dev/null 2>&1

# Java reads file names in the locale's encoding, which is ASCII where the locale is unset or not installed.
use_utf8_names() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX | *.[Uu][Tt][Ff]*8) [[ $OSTYPE != linux* ]] || export LC_ALL=C.UTF-8 ;;
    # Another encoding counts only if every part of the locale is installed, which is when `locale` has no complaint.
    *) [[ $OSTYPE != linux* || -z $(locale 2>&1 >/dev/null) ]] || export LC_ALL=C.UTF-8 ;;
  esac
}

# launch LIB CACHE_FOLDER ARGUMENT...: replaces this process with the command line whose jars are in LIB.
launch() {
  local lib=$1 cache_folder=$2 key cache options
  shift 2
  use_utf8_names
  set_java_command "$lib"
  key=$(ls -lLn -- "$lib"/*.jar "$java_home/release" | cksum)
  cache=$cache_folder/${key%% *}.aot
  [[ -e $cache ]] || train "$cache" "$lib"
  if [[ -s $cache && $cache != *:* ]]; then
    java_command+=("-XX:AOTCache=$cache")
    class_path=$cache.jar:$class_path
  fi
  # A short job would share its cores with the compilers, for code that is done before it is compiled.
  java_command+=(-XX:Tier3InvocationThreshold=400 -XX:Tier3MinInvocationThreshold=200 -XX:Tier3CompileThreshold=4000
    -XX:Tier3BackEdgeThreshold=8000)
  java_command+=(-XX:-AOTReplayTraining -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=4000
    -XX:Tier4CompileThreshold=100000 -XX:Tier4BackEdgeThreshold=400000)
  # Reflection would otherwise generate a class for each shape of call, to make that call once.
  java_command+=(-Djdk.reflect.useNativeAccessorOnly=true)
  # The little garbage of each frame would otherwise creep through a hundred megabytes or more.
  java_command+=(-XX:NewSize=24m)
  # With native code kept on disk, even a small job starts sooner on that from its second run on.
  [[ ! -e $lib/libLLVM.so || ${PIXEXPR_CACHE-} == [Oo][Ff][Ff] ]] || java_command+=(-Dpixexpr.auto.native=true)
  [[ ! -t 2 || ${TERM-} == dumb ]] || java_command+=(-Dpixexpr.terminal=true)
  # The user's own backends. The cache serves any class path that starts as the training run's did.
  java_command+=(-cp "$class_path${PIXEXPR_CLASSPATH:+:$PIXEXPR_CLASSPATH}")
  read -r -a options <<<"${PIXEXPR_OPTS-}"
  exec "${java_command[@]}" ${options[@]+"${options[@]}"} dev.pixexpr.cli.Main "$@"
}
