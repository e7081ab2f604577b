/*
 * Makes a filter's frames without Java, from a list of native calls that Java has recorded. The contract is that of
 * dev.pixexpr.backend.Tape.
 */
#ifndef PIXEXPR_TAPE_H
#define PIXEXPR_TAPE_H

#define VS_USE_API_41
#include <VapourSynth4.h>

/* An input frame, by its distance from the one that is wanted. */
struct pixexpr_source {
    VSNode *node;
    int64_t offset;
    int64_t last;  /* The number of the node's last frame. */
    int64_t input; /* Which of the plan's clips the node is. */
};

enum { pixexpr_constant, pixexpr_in_scratch, pixexpr_samples, pixexpr_stride, pixexpr_frame_number };

/* A word of the scratch. The value of samples and strides is the number of a source, or -1 for the result. */
struct pixexpr_word {
    int64_t offset;
    int64_t value;
    int32_t kind;
    int32_t plane;
};

struct pixexpr_turn {
    void *kernel;
    int64_t block;
    int32_t first_row;
    int32_t end_row;
};

/* A plane that the result shares with a source. */
struct pixexpr_share {
    int32_t target;
    int32_t source;
    int32_t plane;
};

struct pixexpr_tape {
    void *state;             /* What Java would have left in the frame's data, should it have to take over. */
    const VSVideoInfo *info; /* Null if the result is the origin itself. */
    int64_t scratch_bytes;
    const struct pixexpr_source *sources;
    const struct pixexpr_share *shares;
    const struct pixexpr_word *words;
    const struct pixexpr_turn *turns;
    int32_t source_count, share_count, word_count, turn_count;
    int32_t origin; /* The source whose properties the result has. */
};

void request_sources(const struct pixexpr_tape *tape, int n, VSFrameContext *context, const VSAPI *api);

/* Returns the frame, or null if Java must make it, or say what is wrong. */
const VSFrame *play(const struct pixexpr_tape *tape, int n, VSFrameContext *context, VSCore *core, const VSAPI *api);

#endif
