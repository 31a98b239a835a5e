/* Gathers a world's steps into the blocks of a replay. */
#include "checksum.h"
#include "deflate.h"
#include "replay.h"
#include "snapshot.h"
#include "tools.h"

#define BLOCK_STEPS 256                /* the most that a crash loses, and that a seek has to play */
#define BLOCK_BYTES ((size_t)16 << 20) /* of inputs and acts; a large world ends its blocks sooner */
#define LARGEST_FILE (UINT64_C(4) << 30)
#define LARGEST_SECTION (UINT64_C(1) << 30) /* before it is compressed */
#define BLOCK_HEAD 12

#define LIST_BUFFER(name) &recording->name.items,
#define BUFFERS(recording)                                                                                             \
    {                                                                                                                  \
        OUTLINE_LISTS(LIST_BUFFER)                                                                                     \
        &(recording)->map, &(recording)->first_snapshot, &(recording)->steps.items, &(recording)->inputs.cells,        \
            &(recording)->inputs.lengths, &(recording)->poses.cells, &(recording)->poses.lengths,                      \
            &(recording)->acts.items, &(recording)->snapshot, &(recording)->brain_numbers,                             \
            &(recording)->label_numbers, &(recording)->set_numbers, &(recording)->seen, &(recording)->seeing,          \
            &(recording)->section, &(recording)->whole_blocks, NULL                                                    \
    }

/* Returns whether the recording goes on. */
static bool check_memory(Recording *recording) {
    Buffer *buffers[] = BUFFERS(recording);
    for (Buffer **buffer = buffers; recording->failure == TFAAI_OK && *buffer; buffer++) {
        if ((*buffer)->has_failed) {
            recording->failure = FAIL(&recording->error, TFAAI_NO_MEMORY, "There is not enough memory to record.");
        }
    }
    return recording->failure == TFAAI_OK;
}

static void refuse_section(Recording *recording) {
    recording->failure = FAIL(&recording->error, TFAAI_REFUSED, "In this world one step takes more than 1 GB.");
}

static void put_section(Recording *recording, Buffer *section) {
    Buffer *out = &recording->whole_blocks;
    const size_t start = out->size;
    if (section->size >= recording->largest_section) {
        refuse_section(recording);
    } else if (recording->failure == TFAAI_OK && tf_extend(out, sizeof(uint32_t))) {
        tf_deflate(out, section->bytes, section->size);
        const uint32_t size = (uint32_t)(out->size - start - sizeof size);
        tf_copy(out->bytes + start, &size, sizeof size);
    }
    section->size = 0;
}

#define PACK_LIST(name)                                                                                                \
    tf_pack_text(out, #name);                                                                                          \
    tf_pack_items(out, &recording->name);
#define COUNT_LIST(name) +1 /* NOLINT(bugprone-macro-parentheses) */

static void pack_outline(Recording *recording, Buffer *out) {
    char digest[33];
    tf_digest_of(recording->snapshot.bytes, recording->snapshot.size, digest);
    tf_pack_map(out, 3 OUTLINE_LISTS(COUNT_LIST));
    tf_pack_text(out, "steps");
    tf_pack_whole(out, recording->steps.count);
    tf_pack_text(out, "digest");
    tf_pack_text(out, digest);
    OUTLINE_LISTS(PACK_LIST)
    tf_pack_text(out, "map");
    if (recording->map.size == 0) {
        tf_pack_nil(out);
    }
    tf_append(out, recording->map.bytes, recording->map.size);
    recording->map.size = 0;
}

static void put_number_rows(Recording *recording, NumberRows *rows) {
    if (!tf_pack_rows(&recording->section, rows, recording->largest_section)) {
        refuse_section(recording);
    }
    put_section(recording, &recording->section);
}

/* Fills in the head of the block that starts here. Nothing is kept that would make a reader refuse the file. */
static void seal_block(Recording *recording, size_t start) {
    Buffer *out = &recording->whole_blocks;
    const size_t size = out->size - start;
    if (recording->size + size + (size > BLOCK_HEAD ? BLOCK_HEAD : 0) > recording->largest_file &&
        check_memory(recording)) {
        recording->failure =
            FAIL(&recording->error, TFAAI_REFUSED, "It would pass 4 GB, so record the rest in another.");
    }
    if (!check_memory(recording)) {
        out->size = start;
        return;
    }
    uint32_t head[3] = {(uint32_t)(size - BLOCK_HEAD), tf_crc32(out->bytes + start + BLOCK_HEAD, size - BLOCK_HEAD), 0};
    head[2] = tf_crc32(head, 2 * sizeof head[0]);
    tf_copy(out->bytes + start, head, sizeof head);
    recording->size += size;
}

static void end_block(Recording *recording) {
    const size_t start = recording->whole_blocks.size;
    if (!check_memory(recording)) {
        return;
    }
    tf_extend(&recording->whole_blocks, BLOCK_HEAD);
    pack_outline(recording, &recording->section);
    put_section(recording, &recording->section);
    put_section(recording, &recording->first_snapshot);
    tf_pack_items(&recording->section, &recording->steps);
    put_section(recording, &recording->section);
    put_number_rows(recording, &recording->inputs);
    put_number_rows(recording, &recording->poses);
    seal_block(recording, start);
    tf_append(&recording->first_snapshot, recording->snapshot.bytes, recording->snapshot.size);
    recording->drawn_frame = 0;
}

/* A full block waits for the next step, so that the host can still draw its last frame. Rows are packed as wide as the
 * widest, so a world that has just grown ends the block too. */
static void end_block_if_full(World *world) {
    Recording *recording = world->recording;
    const size_t steps = recording->steps.count;
    if (steps >= BLOCK_STEPS || recording->inputs.cells.size + recording->steps.items.size >= BLOCK_BYTES ||
        size_times(steps, tf_count_inputs(world) * sizeof(double)) >= BLOCK_BYTES) {
        end_block(recording);
    }
}

void tf_record_inputs(tfaai_world *world, double dt) {
    Recording *recording = live_recording(world);
    if (!recording) {
        return;
    }
    end_block_if_full(world);
    const size_t count = tf_count_inputs(world);
    if (count * sizeof(double) >= recording->largest_section) {
        refuse_section(recording);
        return;
    }
    double *row = tf_extend(&recording->inputs.cells, count * sizeof *row);
    if (row) {
        tf_read_inputs(world, row);
    }
    tf_append(&recording->inputs.lengths, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    Buffer *out = next_item(&recording->steps);
    tf_pack_list(out, 1 + recording->acts.count);
    tf_pack_real(out, dt);
    tf_append(out, recording->acts.items.bytes, recording->acts.items.size);
    recording->acts.items.size = 0;
    recording->acts.count = 0;
    recording->frame++;
}

void tf_record_frame(tfaai_world *world) {
    Recording *recording = live_recording(world);
    if (!recording) {
        return;
    }
    const size_t size = tfaai_snapshot_size(world);
    uint32_t checksum = 0;
    recording->snapshot.size = 0;
    unsigned char *bytes = tf_extend(&recording->snapshot, size);
    if (bytes && tfaai_snapshot(world, bytes, size) == TFAAI_OK) {
        tf_copy(&checksum, bytes + size - FILE_TAIL, sizeof checksum);
        tf_watch_cast(world);
    }
    Buffer *out = next_item(&recording->clock);
    tf_pack_list(out, 3);
    tf_pack_real(out, world->clock.time);
    tf_pack_whole(out, world->clock.tick);
    tf_pack_whole(out, checksum);
    check_memory(recording);
}

void tfaai_drop_recording(tfaai_world *world) {
    Recording *recording = world ? world->recording : NULL;
    if (recording) {
        Buffer *buffers[] = BUFFERS(recording);
        for (Buffer **buffer = buffers; *buffer; buffer++) {
            tf_free_buffer(*buffer);
        }
        tf_release(ALLOCATOR(world), recording);
        world->recording = NULL;
    }
}

/* Ends a recording that has failed, and tells the host why. */
static tfaai_status report(World *world, Recording *recording) {
    const tfaai_status failure = check_memory(recording) ? TFAAI_OK : recording->failure;
    if (failure != TFAAI_OK) {
        world->error = recording->error;
        tfaai_drop_recording(world);
    }
    return failure;
}

tfaai_status tfaai_start_recording(tfaai_world *world) {
    NEED_WORLD(world);
    if (world->recording) {
        return REFUSE(world, "This world is already recording.");
    }
    Recording *recording = tf_allocate_zeros(ALLOCATOR(world), sizeof *recording);
    if (!recording) {
        return OUT_OF_MEMORY(&world->error);
    }
    Buffer *buffers[] = BUFFERS(recording);
    for (Buffer **buffer = buffers; *buffer; buffer++) {
        (*buffer)->allocator = ALLOCATOR(world);
    }
    recording->inputs.cell_size = sizeof(double);
    recording->poses.cell_size = sizeof(float);
    recording->largest_file = LARGEST_FILE;
    recording->largest_section = LARGEST_SECTION;
    recording->size = FILE_LEAD;
    world->recording = recording;
    tf_append(&recording->whole_blocks, REPLAY_MAGIC, 8);
    tf_append(&recording->whole_blocks, &(uint32_t){REPLAY_VERSION}, sizeof(uint32_t));
    tf_record_frame(world);
    tf_append(&recording->first_snapshot, recording->snapshot.bytes, recording->snapshot.size);
    end_block(recording);
    return report(world, recording);
}

tfaai_status tfaai_take_recording(tfaai_world *world, tfaai_take take, const void **bytes, size_t *size) {
    NEED(world, bytes);
    NEED(world, size);
    Recording *recording = world->recording;
    *bytes = NULL;
    *size = 0;
    if (!recording) {
        return REFUSE(world, "This world is not recording.");
    }
    if (take != TFAAI_TAKE_BLOCKS && take != TFAAI_TAKE_ALL && take != TFAAI_TAKE_LAST) {
        return REFUSE(world, "%d is not a tfaai_take.", (int)take);
    }
    if (take == TFAAI_TAKE_BLOCKS) {
        end_block_if_full(world);
    } else if (take == TFAAI_TAKE_LAST || recording->steps.count > 0) {
        end_block(recording);
    }
    if (take == TFAAI_TAKE_LAST && check_memory(recording) && tf_extend(&recording->whole_blocks, BLOCK_HEAD)) {
        seal_block(recording, recording->whole_blocks.size - BLOCK_HEAD);
    }
    check_memory(recording);
    if (recording->whole_blocks.size) { /* the world keeps them, since the recording may end here */
        tf_free_buffer(&world->scratch);
        world->scratch =
            (Buffer){ALLOCATOR(world), recording->whole_blocks.bytes, 0, recording->whole_blocks.room, false};
        *bytes = world->scratch.bytes;
        *size = recording->whole_blocks.size;
        recording->whole_blocks = (Buffer){.allocator = ALLOCATOR(world)};
    }
    TRY(report(world, recording));
    if (take == TFAAI_TAKE_LAST) {
        tfaai_drop_recording(world);
    }
    return TFAAI_OK;
}

void tf_limit_recording(tfaai_world *world, uint64_t file, uint64_t section) {
    if (world->recording) {
        world->recording->largest_file = file < LARGEST_FILE ? file : LARGEST_FILE;
        world->recording->largest_section = section < LARGEST_SECTION ? section : LARGEST_SECTION;
    }
}
