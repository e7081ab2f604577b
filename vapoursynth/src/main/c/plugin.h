/* What the shim and Java share. Java's side of it is generated from this file. */
#ifndef PIXEXPR_PLUGIN_H
#define PIXEXPR_PLUGIN_H

#include "tape.h"

/* The instance data of a filter. It outlives the host's node until Java has forgotten it, so its address is a key. */
struct pixexpr_filter {
    VSMap *held; /* References to the nodes that the filter needs. Null once the host has freed it. */
    struct pixexpr_filter *next_freed;
    const struct pixexpr_tape *tape; /* Java sets it while frames need no Java. It keeps each tape as long as the filter. */
    struct pixexpr_key *key;         /* Set if the call is one that FrameEval may repeat. */
    const struct pixexpr_tape *model_tape; /* Java sets it once, if such calls can do with this tape on their own clips. */
    int32_t users;                         /* The host, the list of models, and each repeat. */
};

/* A call of one of the plugin's functions. */
struct pixexpr_call {
    const VSAPI *api;
    VSCore *core;
    const char *function;
    const VSMap *in;
    VSMap *out;
    uint64_t thread;               /* The caller's, which need not be the one that runs Java. */
    struct pixexpr_filter *filter; /* For a new filter, with the two callbacks below. Java takes it by setting null. */
    void *get_frame;
    void *free_filter;
    struct pixexpr_filter *freed; /* The list of those that Java must forget now. */
};

#endif
