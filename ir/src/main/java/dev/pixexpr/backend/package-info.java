/**
 * For backend authors: the contract between the engine and whatever runs a {@link dev.pixexpr.ir.Program}. Users of
 * filters do not need this package.
 */
package dev.pixexpr.backend;
