/** Compares a backend with the reference on random programs, and reduces those on which they differ. */
package dev.pixexpr.conformance.fuzz;
