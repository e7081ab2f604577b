/** Files of one JSON object a line. */
package dev.pixexpr.conformance.json;
