/**
 * For backend authors: the SSA form of a program, its builder, its arithmetic and its text form. Users of filters do
 * not need this package.
 *
 * <p>Every op is defined for every operand, so any program that exists is safe to run. The only control flow is {@link
 * dev.pixexpr.ir.Control}, and nothing leaves a region except through its end or a failed {@link
 * dev.pixexpr.ir.Access.Check}.
 */
package dev.pixexpr.ir;
