#include "text/out.h"

#include "text/decode.h"

#include <stdio.h>
#include <string.h>

toyshift_status ts_flush(ts_out *out) {
    if (out->status == TOYSHIFT_OK && out->used && out->write(out->context, out->buffer, out->used))
        out->status = TS_FAIL(out->env, TOYSHIFT_IO, "the output could not be written");
    out->used = 0;
    return out->status;
}

void ts_put_int(ts_out *out, int64_t value) {
    enum { LONGEST = 20 };
    if (out->used + LONGEST > TS_OUT_SIZE)
        ts_flush(out);
    char *at = out->buffer + out->used;
    if (value < 0)
        *at++ = '-';
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    for (uint64_t power = 1; at++, power <= size / 10;)
        power *= 10;
    out->used = (size_t)(at - out->buffer);
    do
        *--at = (char)('0' + size % 10);
    while (size /= 10);
}

void ts_print(ts_out *out, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ts_put(out, text);
}

/* What XML allows, less the control characters. */
static bool is_printable(uint32_t c) {
    return (c >= ' ' && c < 0x7f) || (c >= 0xa0 && c < TS_STRAY_BYTE && c != 0xfffe && c != 0xffff);
}

void ts_put_escaped(ts_out *out, const char *text, ts_escaping escaping) {
    const uint8_t *at = (const uint8_t *)text, *end = at + strlen(text);
    while (at < end) {
        const uint8_t *next = at;
        if (!is_printable(ts_take_character(&next, end))) {
            ts_put(out, "\xef\xbf\xbd");
            at++;
        } else if (strchr("<>&\"'\\", *at)) {
            ts_print(out, escaping == TS_FOR_XML ? "&#x%x;" : "\\u%04x", (unsigned)*at++);
        } else {
            while (at < next)
                ts_put_char(out, (char)*at++);
        }
    }
}
