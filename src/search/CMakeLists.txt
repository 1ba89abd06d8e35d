target_sources(toyshift_objects PRIVATE
  bfs.c
)
