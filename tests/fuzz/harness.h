/* What the fuzz targets share. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <toyshift.h>

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

typedef struct {
    const uint8_t *data;
    size_t size;
    size_t piece; /* the most that one read gives */
} stream;

toyshift_reader *open_stream(stream *s);

/* Reading may refuse its input, with a reason. A puzzle that it gives must be one that solves. */
void check_read(const toyshift_reader *reader, toyshift_status status,
                const toyshift_puzzle *puzzle);

/* Reads a map and a scenario, and checks the outcome. */
void check_scenario(stream map, stream scenario);

#endif
