/** The command line: one class for each command, and the groups of options that they share. */
@NullMarked
package dev.pixexpr.cli;

import org.jspecify.annotations.NullMarked;
