target_sources(toyshift_objects PRIVATE
  batch.c
  cells.c
  compose.c
  drawing.c
  heading.c
  legend.c
  lines.c
  movingai.c
  rows.c
  sheet.c
  whole.c
)
