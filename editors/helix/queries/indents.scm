; A day or a rest is usually one line, so what follows it stays at the margin.
(block
  [
    (party)
    (encounter)
    (creature)
    (character)
    (class)
    (spell)
    (odds)
    (table)
    (side)
    (wave)
  ]) @indent @extend
