#include "text/decode.h"

#include <string.h>

enum { CHUNK = 1 << 15 };

static size_t utf8_length(uint8_t first) {
    return first < 0xc2 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
}

uint32_t ts_take_character(const uint8_t **at, const uint8_t *end) {
    static const uint32_t least[] = {0, 0x100, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (*at)++;
    if (*bytes < 0x80)
        return *bytes;
    const size_t length = utf8_length(*bytes);
    uint32_t c = *bytes & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if (bytes + i == end || (bytes[i] & 0xc0) != 0x80)
            return TS_STRAY_BYTE + (uint32_t)*bytes;
        c = c << 6 | (bytes[i] & 0x3fU);
    }
    *at = bytes + length;
    const bool valid = *bytes < 0xf5 && c >= least[length] && c < 0x110000 && c >> 11 != 0x1b;
    return valid ? c : TS_STRAY_BYTE + (uint32_t)*bytes;
}

static uint8_t *put_utf8(uint8_t *text, uint32_t c) {
    const int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    *text++ = (uint8_t)(more ? 0xff80U >> more | (c >> 6 * more & 0x3fU) : c);
    for (int i = more; i-- > 0;)
        *text++ = (uint8_t)(0x80 | (c >> 6 * i & 0x3f));
    return text;
}

static uint32_t code_unit(const ts_decoder *decoder, const uint8_t *bytes) {
    uint32_t c = 0;
    for (size_t i = 0; i < decoder->unit; i++)
        c = c << 8 | bytes[decoder->big_endian ? i : decoder->unit - 1 - i];
    return c;
}

/* Both return how many of the bytes they used. */
static size_t from_wide(const ts_decoder *decoder, uint8_t *bytes, size_t count, ts_chunk *chunk) {
    *chunk = (ts_chunk){bytes + CHUNK, bytes + CHUNK};
    size_t used = 0;
    for (; used + decoder->unit <= count; used += decoder->unit) {
        uint32_t c = code_unit(decoder, bytes + used);
        if (decoder->unit == 2 && c >> 10 == 0x36) { /* the first half of a surrogate pair */
            if (used + 4 > count)
                break;
            const uint32_t second = code_unit(decoder, bytes + used + 2);
            used += second >> 10 == 0x37 ? 2 : 0;
            c = second >> 10 == 0x37 ? 0x10000 + (c % 1024 << 10) + second % 1024 : c;
        }
        chunk->end = put_utf8(chunk->end, c < 0x110000 ? c : 0xd800);
    }
    if (used < count && decoder->drained)
        *chunk->end++ = 0;
    return decoder->drained ? count : used;
}

static size_t from_utf8(const ts_decoder *decoder, uint8_t *bytes, size_t count, ts_chunk *chunk) {
    size_t tail = 1;
    while (tail < 3 && tail < count && (bytes[count - tail] & 0xc0) == 0x80)
        tail++;
    const bool cut = !decoder->drained && utf8_length(bytes[count - tail]) > tail;
    *chunk = (ts_chunk){bytes, bytes + count - (cut ? tail : 0)};
    return (size_t)(chunk->end - bytes);
}

/* Sets the code unit by the byte-order mark, unless too few bytes have come to tell. */
static void read_mark(ts_decoder *decoder, const uint8_t *bytes, size_t count) {
    static const struct {
        char bytes[5];
        size_t unit;
    } marks[] = {{"\xff\xfe\0\0", 4}, {"\0\0\xfe\xff", 4}, {"\xff\xfe", 2}, {"\xfe\xff", 2}};
    for (size_t i = 0; i < TS_COUNT(marks); i++) {
        const bool complete = count >= marks[i].unit;
        if (memcmp(bytes, marks[i].bytes, complete ? marks[i].unit : count) == 0 &&
            (complete || !decoder->drained)) {
            decoder->unit = complete ? marks[i].unit : 0;
            decoder->big_endian = marks[i].bytes[0] != '\xff';
            return;
        }
    }
    decoder->unit = 1;
}

toyshift_status ts_decode(ts_env *env, ts_decoder *decoder, ts_chunk *chunk) {
    TS_TRY(ts_reserve(env, &decoder->memory, (size_t)3 * CHUNK));
    uint8_t *bytes = decoder->memory.data;
    for (*chunk = (ts_chunk){bytes, bytes}; chunk->at == chunk->end && !decoder->drained;) {
        size_t count = decoder->unfinished_count, used = 0;
        memcpy(bytes, decoder->unfinished, count);
        const ptrdiff_t got = decoder->read(decoder->context, (char *)bytes + count, CHUNK - count);
        if (got < 0)
            return TS_FAIL(env, TOYSHIFT_IO, "the input could not be read");
        decoder->drained = got == 0;
        count += (size_t)got;
        if (!decoder->unit)
            read_mark(decoder, bytes, count);
        if (decoder->unit && count > 0)
            used = (decoder->unit == 1 ? from_utf8 : from_wide)(decoder, bytes, count, chunk);
        memcpy(decoder->unfinished, bytes + used, decoder->unfinished_count = count - used);
    }
    return TOYSHIFT_OK;
}

void ts_decoder_free(ts_env *env, ts_decoder *decoder) {
    ts_release(env, &decoder->memory);
}
