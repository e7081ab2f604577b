# What ./pixexpr and ./test share: running Maven on this repository. The caller sets root.
# shellcheck shell=bash

# shellcheck source=../cli/src/dist/libexec/launch.sh
source "$root/cli/src/dist/libexec/launch.sh"

require_maven() {
  command -v mvn >/dev/null ||
    fail "Maven is needed to build and was not found: install it (apt-get install maven), or put mvn on PATH"
}

# maven ARGUMENT...: runs Maven on java_home. Maven 3.8 itself uses sun.misc.Unsafe, which Java 25 warns about.
maven() (
  cd -- "$root" || exit
  JAVA_HOME=$java_home MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS-}" \
    exec mvn --batch-mode --no-transfer-progress "$@" </dev/null
)
