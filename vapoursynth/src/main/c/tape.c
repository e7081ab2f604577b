#include "tape.h"

#include <fenv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLANES = 3, ALIGNMENT = 64 };

typedef int32_t kernel(void *block, int32_t first_row, int32_t end_row);

/* A clip is held before its start and past its end. */
static int held(const struct pixexpr_source *source, int n) {
    int64_t number = n + source->offset;
    return (int)(number < 0 ? 0 : number > source->last ? source->last : number);
}

void request_sources(const struct pixexpr_tape *tape, int n, VSFrameContext *context, const VSAPI *api) {
    for (int i = 0; i < tape->source_count; i++) {
        api->requestFrameFilter(held(&tape->sources[i], n), tape->sources[i].node, context);
    }
}

static VSFrame *allocate(const struct pixexpr_tape *tape, const VSFrame **frames, VSCore *core, const VSAPI *api) {
    const VSFrame *shared[MAX_PLANES] = {NULL};
    int planes[MAX_PLANES] = {0};
    for (int i = 0; i < tape->share_count; i++) {
        shared[tape->shares[i].target] = frames[tape->shares[i].source];
        planes[tape->shares[i].target] = tape->shares[i].plane;
    }
    const VSVideoInfo *info = tape->info;
    return api->newVideoFrame2(&info->format, info->width, info->height, shared, planes, frames[tape->origin], core);
}

static bool set_word(const struct pixexpr_word *word, char *scratch, int n, const VSFrame **frames, VSFrame *result,
                     const VSAPI *api) {
    int64_t value = word->value;
    if (word->kind == pixexpr_in_scratch) {
        value = (intptr_t)(scratch + value);
    } else if (word->kind == pixexpr_samples) {
        value = (intptr_t)(value < 0 ? api->getWritePtr(result, word->plane) : api->getReadPtr(frames[value], word->plane));
    } else if (word->kind == pixexpr_stride) {
        const VSFrame *frame = value < 0 ? result : frames[value];
        value = api->getStride(frame, word->plane);
        if (value * api->getFrameHeight(frame, word->plane) > INT32_MAX) {
            return false;
        }
    } else if (word->kind == pixexpr_frame_number) {
        memcpy(&value, &(float){(float)n}, sizeof(float));
    }
    memcpy(scratch + word->offset, &value, sizeof value);
    return true;
}

static bool fill(const struct pixexpr_tape *tape, int n, const VSFrame **frames, VSFrame *result, const VSAPI *api) {
    char *scratch = aligned_alloc(ALIGNMENT, (size_t)tape->scratch_bytes);
    bool fine = scratch != NULL;
    /* Another plugin may have left this thread flushing subnormals. */
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    for (int i = 0; fine && i < tape->word_count; i++) {
        fine = set_word(&tape->words[i], scratch, n, frames, result, api);
    }
    for (int i = 0; fine && i < tape->turn_count; i++) {
        const struct pixexpr_turn *turn = &tape->turns[i];
        fine = ((kernel *)turn->kernel)(scratch + turn->block, turn->first_row, turn->end_row) == 0;
    }
    fesetenv(&environment);
    free(scratch);
    return fine;
}

const VSFrame *play(const struct pixexpr_tape *tape, int n, VSFrameContext *context, VSCore *core, const VSAPI *api) {
    const VSFrame *frames[tape->source_count];
    for (int i = 0; i < tape->source_count; i++) {
        frames[i] = api->getFrameFilter(held(&tape->sources[i], n), tape->sources[i].node, context);
    }
    const VSFrame *result;
    if (tape->info == NULL) {
        result = api->addFrameRef(frames[tape->origin]);
    } else {
        VSFrame *made = allocate(tape, frames, core, api);
        result = made;
        if (!fill(tape, n, frames, made, api)) {
            api->freeFrame(made);
            result = NULL;
        }
    }
    for (int i = 0; i < tape->source_count; i++) {
        api->freeFrame(frames[i]);
    }
    return result;
}
