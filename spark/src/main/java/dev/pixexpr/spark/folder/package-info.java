/** The folder command as a job, on any Hadoop file system. */
@NullMarked
package dev.pixexpr.spark.folder;

import org.jspecify.annotations.NullMarked;
