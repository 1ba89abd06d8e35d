#include "process.h"

#include "../platform.h"

#include <sys/stat.h>
#include <unistd.h>

void raise_usage(usage *peak, usage now, const process *p, double start) {
    peak->wall_seconds = seconds_now() - start;
    if (now.cpu_seconds > peak->cpu_seconds)
        peak->cpu_seconds = now.cpu_seconds;
    if (now.memory_bytes > peak->memory_bytes)
        peak->memory_bytes = now.memory_bytes;
    struct stat file;
    for (int i = STDOUT_FILENO; i <= STDERR_FILENO; i++)
        if (fstat(p->streams[i], &file) == 0 && file.st_size > peak->output_bytes)
            peak->output_bytes = file.st_size;
    const int64_t largest = p->folder ? largest_file_in(p->folder) : 0;
    if (largest > peak->output_bytes)
        peak->output_bytes = largest;
}

bool exceeds(usage used, usage limit) {
    return used.cpu_seconds > limit.cpu_seconds || used.wall_seconds > limit.wall_seconds ||
           used.memory_bytes > limit.memory_bytes || used.output_bytes > limit.output_bytes;
}
