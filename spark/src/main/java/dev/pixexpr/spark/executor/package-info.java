/** What the function and the job do with one file on an executor. */
@NullMarked
package dev.pixexpr.spark.executor;

import org.jspecify.annotations.NullMarked;
