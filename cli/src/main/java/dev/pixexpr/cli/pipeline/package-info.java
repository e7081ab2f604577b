/** Streams clips through a filter in constant memory. Reading, computing and writing overlap. */
@NullMarked
package dev.pixexpr.cli.pipeline;

import org.jspecify.annotations.NullMarked;
