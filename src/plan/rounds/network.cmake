# The time-expanded network and its waves.
target_sources(toyshift_objects PRIVATE
  check.c
  expand.c
  matching.c
  network.c
  proof.c
  push.c
  queue.c
  relabel.c
  waves.c
)
