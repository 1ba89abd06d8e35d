target_sources(toyshift_command PRIVATE
  cases.c
  causes.c
  channels.c
  disk.c
  explain.c
  java.c
  judge.c
  pairing.c
  process.c
  program.c
  rerun.c
  score.c
  shrink.c
  suite.c
  trial.c
  words.c
)
if(WIN32)
  target_sources(toyshift_command PRIVATE process_windows.c)
else()
  target_sources(toyshift_command PRIVATE descendants.c process_posix.c)
endif()
