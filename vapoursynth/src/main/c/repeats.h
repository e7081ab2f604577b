/*
 * Answers a call of Expr that FrameEval makes again, without Java, which would take a millisecond until it has warmed up.
 * The new filter plays the tape of an earlier one, its model, on its own clips. It is not fused.
 */
#ifndef PIXEXPR_REPEATS_H
#define PIXEXPR_REPEATS_H

#include <stdbool.h>

#include "plugin.h"

/* Returns what is equal for arguments that differ only in which clips of one format and size they hold, or null. Free it. */
struct pixexpr_key *key_of(const VSMap *in, const VSAPI *api);

/* Makes the call's filter, if there is a model for its key. */
bool repeat(const struct pixexpr_key *key, const VSMap *in, VSMap *out, VSCore *core, const VSAPI *api);

/* Takes a filter that has just made a frame as a model, if it has a key and Java has given it a tape for that. */
void offer_model(struct pixexpr_filter *filter);

/* These two are plugin.c's. Java forgets a filter, and frees its code, once it has no user left. */
void release_filter(struct pixexpr_filter *filter);
void create_in_java(const char *function, struct pixexpr_key *key, const VSMap *in, VSMap *out, VSCore *core,
                    const VSAPI *api);

#endif
