/* What is behind a toyshift_reader. It begins with its ts_env. */
#ifndef TS_API_READER_H
#define TS_API_READER_H

#include "formats/reader.h"
#include "input/movingai.h"
#include "input/parser.h"

struct toyshift_reader {
    ts_env env;
    toyshift_status failure;
    ts_source source;
    const char *bytes; /* what is left to read, if the text is in memory */
    size_t size;
    ts_parser parser;
    ts_scenario scenario;
    ts_plan_reader plans;
};

#endif
