/* A greedy search for repeats, and for each block a Huffman code of its own. */
#include "deflate.h"

#define WINDOW 32768
#define SHORTEST 4 /* repeat that is looked for */
#define LONGEST 258
#define HASH_BITS 14
#define TOKENS 16384 /* in a block. So no symbol is rare enough to need more than LONGEST_CODE bits. */
#define LONGEST_CODE 15
#define END_OF_BLOCK 256
#define LITERALS 286 /* the symbols for bytes, the end, and lengths */
#define DISTANCES 30

/* A byte, or a repeat of `length` bytes from `distance` back. */
typedef struct Token {
    uint16_t length, distance;
} Token;

typedef struct Symbol {
    uint32_t number, extra, extra_bits;
} Symbol;

typedef struct Code {
    uint32_t counts[LITERALS];
    uint16_t words[LITERALS];
    uint8_t lengths[LITERALS];
} Code;

typedef struct Deflating {
    uint32_t last_seen[1 << HASH_BITS]; /* one more than the place of the latest four bytes with each hash */
    Token tokens[TOKENS];
    Code literals, distances;
    unsigned char *end;
    uint64_t bits;
    uint32_t bit_count;
} Deflating;

static void put_bits(Deflating *state, uint32_t bits, uint32_t count) {
    state->bits |= (uint64_t)bits << state->bit_count;
    for (state->bit_count += count; state->bit_count >= 8; state->bit_count -= 8) {
        *state->end++ = (unsigned char)state->bits;
        state->bits >>= 8;
    }
}

/* The first 2 * `group` values have a symbol each. Each later `group` of symbols takes one more extra bit. */
static Symbol symbol_of(uint32_t value, uint32_t group) {
    uint32_t extra_bits = 0;
    while (value >> extra_bits >= 2 * group) {
        extra_bits++;
    }
    return (Symbol){group * extra_bits + (value >> extra_bits), value & ((1U << extra_bits) - 1), extra_bits};
}

static Symbol literal_of(Token token) {
    if (token.distance == 0 || token.length == LONGEST) {
        return (Symbol){token.distance == 0 ? token.length : LITERALS - 1, 0, 0};
    }
    Symbol symbol = symbol_of(token.length - 3U, 4);
    symbol.number += END_OF_BLOCK + 1;
    return symbol;
}

/* The share of the code space that a word of this length takes. */
static uint32_t space_of(uint32_t length) {
    return (1U << LONGEST_CODE) >> length; /* NOLINT(clang-analyzer-core.Undefined*): no length falls below 1 */
}

/* Shannon's lengths, and then the code space that they leave goes to the symbols that gain most, until none is left. */
static void choose_lengths(Code *code, int symbols) {
    uint32_t total = 0;
    uint32_t slack = 1U << LONGEST_CODE;
    code->counts[0] += !code->counts[0]; /* a whole code has at least two words */
    code->counts[1] += !code->counts[1];
    for (int symbol = 0; symbol < symbols; symbol++) {
        total += code->counts[symbol];
    }
    for (int symbol = 0; symbol < symbols; symbol++) {
        uint8_t length = 0;
        while (code->counts[symbol] && code->counts[symbol] << length < total) {
            length++;
        }
        code->lengths[symbol] = length;
        slack -= length ? space_of(length) : 0;
    }
    while (slack) { /* a longest word always fits */
        int best = 0;
        uint32_t best_gain = 0;
        for (int symbol = 0; symbol < symbols; symbol++) {
            const uint32_t gain = code->counts[symbol] << code->lengths[symbol]; /* NOLINT(clang-analyzer-core.*) */
            if (gain > best_gain && code->lengths[symbol] > 1 && space_of(code->lengths[symbol]) <= slack) {
                best = symbol;
                best_gain = gain;
            }
        }
        slack -= space_of(code->lengths[best]--);
    }
}

static uint32_t reversed(uint32_t word, uint32_t length) {
    uint32_t bits = 0;
    for (uint32_t bit = 0; bit < length; bit++) {
        bits = bits << 1 | (word >> bit & 1);
    }
    return bits;
}

/* Chooses the code, and writes the length of each word. */
static void put_code(Deflating *state, Code *code, int symbols) {
    choose_lengths(code, symbols);
    for (uint32_t length = 1, word = 0; length <= LONGEST_CODE; length++, word <<= 1) {
        for (int symbol = 0; symbol < symbols; symbol++) {
            if (code->lengths[symbol] == length) {
                code->words[symbol] = (uint16_t)reversed(word++, length);
            }
        }
    }
    for (int symbol = 0; symbol < symbols; symbol++) {
        put_bits(state, reversed(code->lengths[symbol], 4), 4);
    }
}

static void put_symbol(Deflating *state, const Code *code, Symbol symbol) {
    const uint32_t length = code->lengths[symbol.number];
    put_bits(state, code->words[symbol.number] | symbol.extra << length, length + symbol.extra_bits);
}

static void put_block(Deflating *state, const Token *end, bool is_last) {
    state->literals = (Code){.counts[END_OF_BLOCK] = 1};
    state->distances = (Code){0};
    for (const Token *token = state->tokens; token < end; token++) {
        state->literals.counts[literal_of(*token).number]++;
        if (token->distance) {
            state->distances.counts[symbol_of(token->distance - 1U, 2).number]++;
        }
    }
    put_bits(state, is_last | 2U << 1, 3);
    put_bits(state, (LITERALS - 257) | (DISTANCES - 1) << 5 | (19 - 4) << 10, 14);
    for (int symbol = 0; symbol < 19;
         symbol++) { /* the code of the lengths: none for the three kinds of run, else 4 bits */
        put_bits(state, symbol < 3 ? 0 : 4, 3);
    }
    put_code(state, &state->literals, LITERALS);
    put_code(state, &state->distances, DISTANCES);
    for (const Token *token = state->tokens; token < end; token++) {
        put_symbol(state, &state->literals, literal_of(*token));
        if (token->distance) {
            put_symbol(state, &state->distances, symbol_of(token->distance - 1U, 2));
        }
    }
    put_symbol(state, &state->literals, (Symbol){END_OF_BLOCK, 0, 0});
}

static uint32_t *last_seen(Deflating *state, const unsigned char *bytes) {
    uint32_t word = 0;
    tf_copy(&word, bytes, sizeof word);
    return &state->last_seen[word * 2654435761U >> (32 - HASH_BITS)];
}

static Token next_token(Deflating *state, const unsigned char *bytes, size_t at, size_t size) {
    if (size - at < SHORTEST) {
        return (Token){bytes[at], 0};
    }
    uint32_t *seen = last_seen(state, bytes + at);
    const size_t distance = at + 1 - *seen;
    const size_t most = size - at < LONGEST ? size - at : LONGEST;
    size_t length = 0;
    while (*seen && distance <= WINDOW && length < most && bytes[at + length] == bytes[at + length - distance]) {
        length++;
    }
    *seen = (uint32_t)at + 1;
    return length < SHORTEST ? (Token){bytes[at], 0} : (Token){(uint16_t)length, (uint16_t)distance};
}

static uint32_t adler32(const unsigned char *bytes, size_t size) {
    uint64_t sum = 1;
    uint64_t sum_of_sums = 0;
    for (size_t at = 0; at < size;) {
        for (const size_t stop = size - at < 65536 ? size : at + 65536; at < stop; at++) {
            sum += bytes[at];
            sum_of_sums += sum;
        }
        sum %= 65521;
        sum_of_sums %= 65521;
    }
    return (uint32_t)(sum_of_sums << 16 | sum);
}

void tf_deflate(Buffer *out, const unsigned char *bytes, size_t size) {
    const size_t most_per_block = 6 * TOKENS + 256; /* a token takes at most 48 bits */
    Deflating *state = tf_allocate_zeros(out->allocator, sizeof *state);
    size_t at = 0;
    out->has_failed |= !state;
    tf_append(out, "\x78\x01", 2);
    for (bool is_last = false; !is_last && state && (state->end = tf_extend(out, most_per_block)) != NULL;) {
        Token *end = state->tokens;
        for (; end < state->tokens + TOKENS && at < size; end++) {
            *end = next_token(state, bytes, at, size);
            at += end->distance ? end->length : 1U;
        }
        is_last = at == size;
        put_block(state, end, is_last);
        put_bits(state, 0, is_last ? 7 : 0);
        out->size = (size_t)(state->end - out->bytes);
    }
    const uint32_t checksum = adler32(bytes, size);
    for (int shift = 24; shift >= 0; shift -= 8) {
        tf_append(out, &(unsigned char){(unsigned char)(checksum >> shift)}, 1);
    }
    tf_release(out->allocator, state);
}
