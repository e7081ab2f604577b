package dev.pixexpr.job.folder;

/**
 * How the files of a collection have fared.
 *
 * @param earlier those that an earlier run had done
 * @param others those that are no pictures
 */
public record Summary(int done, int failed, int earlier, long others) {}
