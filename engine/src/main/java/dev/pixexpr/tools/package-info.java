/** For pixexpr's own tools: the steps of compilation, one at a time. It is no part of the API. */
package dev.pixexpr.tools;
