# `types: [text]` leaves out encrypted files, whose names often end in .enc too.
- id: enc-check
  name: enc check
  description: Find mistakes in encounter files, and in the enc fences of Markdown notes.
  entry: enc check
  language: rust
  files: \.(enc|md|markdown)$
  types: [text]

- id: enc-fmt
  name: enc fmt
  description: Rewrite encounter files, and the enc fences of Markdown notes, in their canonical form.
  entry: enc fmt
  language: rust
  files: \.(enc|md|markdown)$
  types: [text]
