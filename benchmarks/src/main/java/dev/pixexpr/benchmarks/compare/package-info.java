/** Sets the results of {@code pixexpr bench} beside those of other tools. {@code benchmarks/run compare} runs it. */
@NullMarked
package dev.pixexpr.benchmarks.compare;

import org.jspecify.annotations.NullMarked;
