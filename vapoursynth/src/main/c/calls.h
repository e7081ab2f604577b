/* Calls the static methods of dev.pixexpr.vapoursynth.Plugin from any of the host's threads. */
#ifndef PIXEXPR_CALLS_H
#define PIXEXPR_CALLS_H

#include <jni.h>
#include <stdbool.h>

enum method { CREATE, GET_FRAME, METHOD_COUNT };

/* Returns whether this thread has the stack for Java or a kernel. */
bool may_run_here(void);

/* Makes the call, starting Java if need be. Returns null, or a sentence that says why there is no result. */
const char *call_java(enum method method, const jvalue *arguments, jlong *result);

#endif
