/* What VapourSynth sees. Every call is passed on to Java, but for repeats, frames that have a tape, and the freeing of a filter. */
#include "plugin.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "calls.h"
#include "repeats.h"

#define CLIP "clip:vnode;"
#define EXPR_OPTIONS \
    "format:int:opt;boundary:int:opt;infix:int:opt;dialect:data:opt;opt:int:opt;params:data[]:opt:empty;" \
    "defines:data[]:opt:empty;max_steps:int:opt;backend:data:opt;device:data:opt;"

static const struct {
    const char *name, *arguments, *results;
} FUNCTIONS[] = {
    {"Expr", "clips:vnode[];expr:data[];" EXPR_OPTIONS "fuse:int:opt;", CLIP},
    {"SingleExpr", "clips:vnode[];expr:data;" EXPR_OPTIONS, CLIP},
    {"Select", "clip_src:vnode[];prop_src:vnode[];expr:data[];", CLIP},
    {"PropExpr", "clips:vnode[];dict:func;", CLIP},
    {"Fusible", "clip:vnode;name:data;clips:vnode[];expr:data[];ir:int:opt;backend:data:opt;device:data:opt;", CLIP},
    {"Fused", "clip:vnode;", "calls:data[]:opt;"},
};

/* The filters that the host has freed, and that Java has yet to forget. */
static struct pixexpr_filter *_Atomic freed;

/* Whether this thread has been asked for a frame. It is then one of the host's, and a call on it comes from FrameEval. */
static _Thread_local bool is_worker;

static jvalue pointer(const void *address) {
    return (jvalue){.j = (jlong)(intptr_t)address};
}

static const VSFrame *VS_CC get_frame(int n, int reason, void *filter, void **frame_data, VSFrameContext *context,
                                      VSCore *core, const VSAPI *api) {
    if (reason == arError) {
        return NULL;
    }
    is_worker = true;
    /* The first word of a frame's data is Java's. The second is its tape, with which it stays to the end. */
    if (reason == arInitial) {
        frame_data[1] = (void *)__atomic_load_n(&((struct pixexpr_filter *)filter)->tape, __ATOMIC_ACQUIRE);
    }
    const struct pixexpr_tape *tape = frame_data[1];
    if (tape != NULL && reason == arInitial) {
        frame_data[0] = tape->state;
        request_sources(tape, n, context, api);
        return NULL;
    }
    const VSFrame *played = tape != NULL && may_run_here() ? play(tape, n, context, core, api) : NULL;
    if (played != NULL) {
        return played;
    }
    jvalue arguments[] = {
        pointer(filter), {.i = n}, {.z = reason == arInitial}, pointer(frame_data), pointer(context), pointer(core),
    };
    jlong frame = 0;
    const char *problem = call_java(GET_FRAME, arguments, &frame);
    if (problem != NULL) {
        api->setFilterError(problem, context);
        return NULL;
    }
    offer_model(filter);
    return (const VSFrame *)(intptr_t)frame;
}

void release_filter(struct pixexpr_filter *filter) {
    if (__atomic_sub_fetch(&filter->users, 1, __ATOMIC_SEQ_CST) == 0) {
        filter->next_freed = freed;
        while (!atomic_compare_exchange_weak(&freed, &filter->next_freed, filter)) {
            /* The failed exchange has updated the link. */
        }
    }
}

/*
 * Stays out of Java. This runs at exit, after a fork, and with Python's lock held, which the release of an input may
 * need on the same thread.
 */
static void VS_CC free_filter(void *data, VSCore *core, const VSAPI *api) {
    (void)core;
    struct pixexpr_filter *filter = data;
    api->freeMap(__atomic_exchange_n(&filter->held, NULL, __ATOMIC_SEQ_CST));
    release_filter(filter);
}

void create_in_java(const char *function, struct pixexpr_key *key, const VSMap *in, VSMap *out, VSCore *core,
                    const VSAPI *api) {
    struct pixexpr_filter *filter = malloc(sizeof *filter);
    if (filter == NULL) {
        free(key);
        api->mapSetError(out, "pixexpr: there is not enough memory");
        return;
    }
    *filter = (struct pixexpr_filter){.key = key, .users = 1};
    struct pixexpr_call call = {
        api, core, function, in, out, pthread_self(), filter, get_frame, free_filter, atomic_exchange(&freed, NULL),
    };
    jlong has_forgotten = 0;
    const char *problem = call_java(CREATE, (jvalue[]){pointer(&call)}, &has_forgotten);
    if (call.filter != NULL) {
        free(key);
        free(filter);
    }
    while (has_forgotten && call.freed != NULL) {
        struct pixexpr_filter *forgotten = call.freed;
        call.freed = forgotten->next_freed;
        free(forgotten->key);
        free(forgotten);
    }
    if (problem != NULL) {
        api->mapSetError(out, problem);
    }
}

static void VS_CC create(const VSMap *in, VSMap *out, void *function, VSCore *core, const VSAPI *api) {
    struct pixexpr_key *key = is_worker && strcmp(function, "Expr") == 0 ? key_of(in, api) : NULL;
    if (key != NULL && repeat(key, in, out, core, api)) {
        free(key);
    } else {
        create_in_java(function, key, in, out, core, api);
    }
}

VS_EXTERNAL_API(void) VapourSynthPluginInit2(VSPlugin *plugin, const VSPLUGINAPI *api) {
    api->configPlugin("dev.pixexpr", "pixexpr", "Pixel expressions", VS_MAKE_VERSION(PIXEXPR_MAJOR, PIXEXPR_MINOR),
                      VAPOURSYNTH_API_VERSION, 0, plugin);
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        api->registerFunction(FUNCTIONS[i].name, FUNCTIONS[i].arguments, FUNCTIONS[i].results, create,
                              (void *)FUNCTIONS[i].name, plugin);
    }
}
