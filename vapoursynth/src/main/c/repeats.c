#include "repeats.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "calls.h"

enum { MODELS = 32 };

struct pixexpr_key {
    size_t size;
    char bytes[];
};

struct model {
    struct pixexpr_key *key;
    struct pixexpr_filter *filter; /* It keeps the tape and its code. The host may have freed it, and the tape's clips. */
    VSVideoInfo info;
};

struct repeat {
    struct pixexpr_filter *model;
    VSMap *arguments;
    VSVideoInfo info;
    struct pixexpr_tape tape;
    struct pixexpr_source sources[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct model models[MODELS];
static int oldest;

/* Appends to a key, or without one only counts. */
static size_t add(struct pixexpr_key *key, size_t at, const void *bytes, size_t size) {
    if (key != NULL) {
        memcpy(key->bytes + at, bytes, size);
    }
    return at + size;
}

static size_t add_number(struct pixexpr_key *key, size_t at, int64_t number) {
    return add(key, at, &number, sizeof number);
}

/* The host has checked the arguments of Expr, so they are integers, texts and clips. */
static size_t write_key(struct pixexpr_key *key, const VSMap *in, const VSAPI *api) {
    size_t at = 0;
    for (int i = 0; i < api->mapNumKeys(in); i++) {
        const char *name = api->mapGetKey(in, i);
        int type = api->mapGetType(in, name), count = api->mapNumElements(in, name);
        at = add_number(key, add(key, at, name, strlen(name) + 1), count);
        for (int index = 0; index < count; index++) {
            if (type == ptInt) {
                at = add_number(key, at, api->mapGetInt(in, name, index, NULL));
            } else if (type == ptData) {
                int size = api->mapGetDataSize(in, name, index, NULL);
                at = add(key, add_number(key, at, size), api->mapGetData(in, name, index, NULL), (size_t)size);
            } else {
                VSNode *node = api->mapGetNode(in, name, index, NULL);
                const VSVideoInfo *info = api->getVideoInfo(node);
                at = add(key, at, &info->format, sizeof info->format);
                at = add_number(key, add_number(key, at, info->width), info->height);
                api->freeNode(node);
            }
        }
    }
    return at;
}

struct pixexpr_key *key_of(const VSMap *in, const VSAPI *api) {
    struct pixexpr_key *key = malloc(sizeof *key + write_key(NULL, in, api));
    if (key != NULL) {
        key->size = write_key(key, in, api);
    }
    return key;
}

/* The caller holds the lock. */
static const struct model *find(const struct pixexpr_key *key) {
    for (int i = 0; i < MODELS; i++) {
        const struct pixexpr_key *known = models[i].key;
        if (known != NULL && known->size == key->size && memcmp(known->bytes, key->bytes, key->size) == 0) {
            return &models[i];
        }
    }
    return NULL;
}

void offer_model(struct pixexpr_filter *filter) {
    const struct pixexpr_tape *tape = __atomic_load_n(&filter->model_tape, __ATOMIC_ACQUIRE);
    if (tape == NULL) {
        return;
    }
    pthread_mutex_lock(&lock);
    if (filter->key != NULL && find(filter->key) == NULL) {
        struct model *model = &models[oldest];
        oldest = (oldest + 1) % MODELS;
        if (model->key != NULL) {
            release_filter(model->filter);
        }
        __atomic_add_fetch(&filter->users, 1, __ATOMIC_SEQ_CST);
        *model = (struct model){filter->key, filter, *tape->info};
    }
    pthread_mutex_unlock(&lock);
}

/* Has Java make the filter after all, for a frame that the tape cannot make. Only Java can say why. */
static VSNode *stand_in(const struct repeat *repeat, VSFrameContext *context, VSCore *core, const VSAPI *api) {
    VSMap *out = api->createMap();
    create_in_java("Expr", NULL, repeat->arguments, out, core, api);
    const char *problem = api->mapGetError(out);
    VSNode *node = problem == NULL ? api->mapGetNode(out, "clip", 0, NULL) : NULL;
    if (problem != NULL) {
        api->setFilterError(problem, context);
    }
    api->freeMap(out);
    return node;
}

/* A frame's data is its stand-in, if it has one. */
static const VSFrame *VS_CC get_frame(int n, int reason, void *data, void **frame_data, VSFrameContext *context,
                                      VSCore *core, const VSAPI *api) {
    const struct repeat *repeat = data;
    const VSFrame *frame = NULL;
    if (reason == arInitial) {
        request_sources(&repeat->tape, n, context, api);
    } else if (*frame_data != NULL) {
        frame = reason == arError ? NULL : api->getFrameFilter(n, *frame_data, context);
        api->freeNode(*frame_data);
    } else if (reason != arError) {
        frame = may_run_here() ? play(&repeat->tape, n, context, core, api) : NULL;
        if (frame == NULL && (*frame_data = stand_in(repeat, context, core, api)) != NULL) {
            api->requestFrameFilter(n, *frame_data, context);
        }
    }
    return frame;
}

static void VS_CC free_repeat(void *data, VSCore *core, const VSAPI *api) {
    (void)core;
    struct repeat *repeat = data;
    api->freeMap(repeat->arguments);
    release_filter(repeat->model);
    free(repeat);
}

/* Returns a copy of the key's model that lacks its clips, or null. */
static struct repeat *copy_model(const struct pixexpr_key *key) {
    struct repeat *repeat = NULL;
    pthread_mutex_lock(&lock);
    const struct model *model = find(key);
    if (model != NULL) {
        const struct pixexpr_tape *tape = model->filter->model_tape;
        size_t bytes = (size_t)tape->source_count * sizeof *tape->sources;
        if ((repeat = malloc(sizeof *repeat + bytes)) != NULL) {
            __atomic_add_fetch(&model->filter->users, 1, __ATOMIC_SEQ_CST);
            *repeat = (struct repeat){model->filter, NULL, model->info, *tape};
            repeat->tape.info = &repeat->info;
            repeat->tape.sources = memcpy(repeat->sources, tape->sources, bytes);
        }
    }
    pthread_mutex_unlock(&lock);
    return repeat;
}

bool repeat(const struct pixexpr_key *key, const VSMap *in, VSMap *out, VSCore *core, const VSAPI *api) {
    struct repeat *repeat = copy_model(key);
    if (repeat == NULL) {
        return false;
    }
    repeat->arguments = api->createMap();
    api->copyMap(in, repeat->arguments);
    int clips = api->mapNumElements(in, "clips");
    VSFilterDependency dependencies[clips];
    for (int i = 0; i < clips; i++) {
        dependencies[i] = (VSFilterDependency){api->mapGetNode(in, "clips", i, NULL), rpStrictSpatial};
        api->freeNode(dependencies[i].source);
    }
    const VSVideoInfo *first = api->getVideoInfo(dependencies[0].source);
    repeat->info.numFrames = first->numFrames;
    repeat->info.fpsNum = first->fpsNum;
    repeat->info.fpsDen = first->fpsDen;
    for (int i = 0; i < repeat->tape.source_count; i++) {
        struct pixexpr_source *source = &repeat->sources[i];
        source->node = dependencies[source->input].source;
        source->last = api->getVideoInfo(source->node)->numFrames - 1;
        if (source->offset != 0 || source->last + 1 < first->numFrames) {
            dependencies[source->input].requestPattern = rpGeneral;
        }
    }
    api->createVideoFilter(out, "pixexpr.Expr", &repeat->info, get_frame, free_repeat, fmParallel, dependencies, clips,
                           repeat, core);
    return true;
}
