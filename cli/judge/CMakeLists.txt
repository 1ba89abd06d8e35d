target_sources(toyshift_command PRIVATE
  cases.c
  explain.c
  judge.c
  process.c
  shrink.c
  suite.c
  trial.c
  process_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c
)
