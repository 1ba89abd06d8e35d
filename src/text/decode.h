/* Turns bytes into UTF-8. They are UTF-8 already, unless a byte-order mark says UTF-16 or UTF-32.
 * Nothing else knows about encodings, and no other encoding or guess belongs here. */
#ifndef TS_DECODE_H
#define TS_DECODE_H

#include "base/env.h"

/* The caller sets the first two fields and zeroes the rest, which are private. */
typedef struct {
    toyshift_read_fn *read;
    void *context;
    ts_buffer memory;
    uint8_t unfinished[4]; /* the bytes of a character that a read cut short */
    size_t unfinished_count;
    size_t unit; /* bytes in a code unit; 0 until known */
    bool big_endian, drained;
} ts_decoder;

/* Whole characters, which the caller may overwrite. */
typedef struct {
    uint8_t *at, *end;
} ts_chunk;

/* Waits for more text. The chunk is valid until the next call, and empty only at the end. */
toyshift_status ts_decode(ts_env *env, ts_decoder *decoder, ts_chunk *chunk);
void ts_decoder_free(ts_env *env, ts_decoder *decoder);

/* Bytes that are not UTF-8 are given as this plus the first of them. */
enum { TS_STRAY_BYTE = 0x110000 };

/* Takes one character from UTF-8 text, which must not be empty. */
uint32_t ts_take_character(const uint8_t **at, const uint8_t *end);

#endif
