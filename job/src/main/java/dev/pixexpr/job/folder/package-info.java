/**
 * Runs a job on each file of a collection. A {@link dev.pixexpr.job.folder.FolderJob} says what is to be done, with files
 * in any {@link dev.pixexpr.job.folder.Storage}, and {@link dev.pixexpr.job.folder.FolderRun} does it on this machine.
 */
@NullMarked
package dev.pixexpr.job.folder;

import org.jspecify.annotations.NullMarked;
