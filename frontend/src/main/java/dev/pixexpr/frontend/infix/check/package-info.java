/** Resolves names, types and overloads, once for each function however often it is called. */
package dev.pixexpr.frontend.infix.check;
