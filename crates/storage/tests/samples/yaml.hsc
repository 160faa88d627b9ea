# Hyperspeedcube puzzle log
---
version: 1
puzzle:
  Rubiks4D:
    layer_count: 3
state: 1
scramble_length: 5
twist_count:
  STM: 2
scramble: >
  1,1,1 6,24,3 4,17,4
  7,8,1 3,2,1
twists: >
  xy2 MO # a comment
  {2}UFO
