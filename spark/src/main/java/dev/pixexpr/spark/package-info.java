/** pixexpr on Apache Spark. Programs start at {@link dev.pixexpr.spark.PictureFunction}; the packages below are no API. */
@NullMarked
package dev.pixexpr.spark;

import org.jspecify.annotations.NullMarked;
