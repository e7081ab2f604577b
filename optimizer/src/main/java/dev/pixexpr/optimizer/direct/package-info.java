/** Runs the programs that are too large to compile, from their IR as it stands. */
package dev.pixexpr.optimizer.direct;
