# What ./pixexpr and ./test share: running Maven on this repository. The caller sets root.
# shellcheck shell=bash

# shellcheck source=../cli/src/dist/libexec/launch.sh
source "$root/cli/src/dist/libexec/launch.sh"

require_maven() {
  command -v mvn >/dev/null ||
    fail "Maven is needed to build and was not found: install it (apt-get install maven), or put mvn on PATH"
}

# maven ARGUMENT...: runs Maven on java_home. The options keep Maven 3.8 from printing warnings about its own use of
# sun.misc.Unsafe, and terminal codes where there is no terminal.
maven() (
  cd -- "$root" || exit
  JAVA_HOME=$java_home MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow -Djansi.noreset=true ${MAVEN_OPTS-}" \
    exec mvn --batch-mode --no-transfer-progress "$@" </dev/null
)
