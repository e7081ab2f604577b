/**
 * The {@code java} backend. It runs lane code with vectors of some hundred pixels, called strips, each in an array.
 *
 * <p>{@link dev.pixexpr.interpreter.batch.Branchless} rewrites the code in the ops that HotSpot can vectorise, and
 * {@link dev.pixexpr.interpreter.batch.Fuse} gathers those into small loops, for which bytecode is generated. So it is
 * for long-running scalar code. All the rest, control flow included, is interpreted, so no program is too large for a
 * class file.
 */
package dev.pixexpr.interpreter.batch;
