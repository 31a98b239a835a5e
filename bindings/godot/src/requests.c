/* TfaaiCoreWorld's methods for requests. A script holds one as a ticket: the bytes of its tfaai_request. */
#include "binding.h"

#include <string.h>

typedef struct Listing {
    tfaai_request *requests;
    double *params;
    int32_t count;
    size_t width; /* params for each request */
} Listing;

/* Returns false, with the failure noted. */
static bool list_requests(Call *call, Listing *listing) {
    const tfaai_handle who = call->in[0].handle;
    tfaai_member member;
    tfaai_status status = tfaai_describe(call->world, who, &member);
    if (status == TFAAI_OK) {
        status = tfaai_requests(call->world, who, NULL, NULL, 0, &listing->count);
    }
    if (status == TFAAI_OK) {
        const size_t count = (size_t)listing->count;
        listing->width = (size_t)tfaai_count(member.brain, TFAAI_PARAMS);
        listing->requests = scratch(call, count, sizeof(tfaai_request));
        listing->params = scratch(call, count * listing->width, sizeof(double));
        if (!listing->requests || !listing->params) {
            return false;
        }
        status = tfaai_requests(call->world, who, listing->requests, listing->params, listing->count, &listing->count);
    }
    done(call, status);
    return status == TFAAI_OK;
}

static Variant from_numbers(const double *numbers, size_t count) {
    Variant array;
    double *items = new_packed(TYPE(PACKED_FLOAT64_ARRAY), count, &array);
    if (items) {
        memcpy(items, numbers, count * sizeof *items);
    }
    return array;
}

/* For each: [id, ticket, verb, call, params] */
static Variant requests(Call *call) {
    Listing listing = {0};
    if (!list_requests(call, &listing)) {
        return NOTHING;
    }
    Variant list = empty(TYPE(ARRAY));
    for (size_t at = 0; at < (size_t)listing.count; at++) {
        const tfaai_request *request = &listing.requests[at];
        append(&list,
               ARRAY(from_whole(request->id), from_bytes(call, request, sizeof *request), from_whole(request->verb),
                     from_whole(request->call), from_numbers(listing.params + at * listing.width, listing.width)));
    }
    return list;
}

/* [ids, places, verbs, params], as packed arrays */
static Variant request_arrays(Call *call) {
    Listing listing = {0};
    if (!list_requests(call, &listing)) {
        return NOTHING;
    }
    const size_t count = (size_t)listing.count;
    Variant columns[4];
    int64_t *ids = new_packed(TYPE(PACKED_INT64_ARRAY), count, &columns[0]);
    int32_t *places = new_packed(TYPE(PACKED_INT32_ARRAY), count, &columns[1]);
    int32_t *verbs = new_packed(TYPE(PACKED_INT32_ARRAY), count, &columns[2]);
    columns[3] = from_numbers(listing.params, count * listing.width);
    const bool has_all = ids && places && verbs && godot.variant_get_type(&columns[3]) != TYPE(NIL);
    for (size_t at = 0; has_all && at < count; at++) {
        ids[at] = listing.requests[at].id;
        places[at] = listing.requests[at].place;
        verbs[at] = listing.requests[at].verb;
    }
    Variant arrays = array_of(columns, COUNT_OF(columns));
    if (!has_all) {
        godot.variant_destroy(&arrays);
        return lack_memory(call);
    }
    return arrays;
}

/* Bytes of another length give a request that no one has. */
static tfaai_request read_ticket(Argument ticket) {
    tfaai_request request = {0};
    if (ticket.count == sizeof request) {
        memcpy(&request, ticket.items, sizeof request);
    }
    return request;
}

static Variant outcome(Call *call) {
    const tfaai_request request = read_ticket(call->in[0]);
    return from_whole(tfaai_outcome_of(call->world, &request));
}

static Variant answer(Call *call) {
    const tfaai_request request = read_ticket(call->in[0]);
    return from_flag(tfaai_answer(call->world, &request, call->in[1].flag));
}

static Variant answer_ids(Call *call) {
    const Argument *in = call->in;
    if (in[1].count != in[2].count) {
        return refuse(call, "There must be one flag for each id.");
    }
    return done(call, tfaai_answer_ids(call->world, in[0].handle, in[1].items, in[2].items, in[1].count));
}

const Method request_methods[] = {
    {"requests", "h", requests, false},       {"request_arrays", "h", request_arrays, false},
    {"outcome", "B", outcome, false},         {"answer", "Bb", answer, false},
    {"answer_ids", "hLF", answer_ids, false}, {0},
};
