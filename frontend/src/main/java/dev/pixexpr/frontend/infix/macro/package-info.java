/** The preprocessor: directives, macro expansion and constants. */
package dev.pixexpr.frontend.infix.macro;
