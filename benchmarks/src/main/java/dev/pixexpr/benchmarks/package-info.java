/** JMH benchmarks. {@code benchmarks/run jmh} runs them. */
@NullMarked
package dev.pixexpr.benchmarks;

import org.jspecify.annotations.NullMarked;
