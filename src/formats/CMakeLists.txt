target_sources(toyshift_objects PRIVATE
  draft.c
  json_lists.c
  json_read.c
  json_write.c
  mapf.c
  reader.c
  segments.c
  text_read.c
  text_write.c
)
