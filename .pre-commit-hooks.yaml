# `types: [text]` leaves out encrypted files, whose names often end in .enc too.
- id: enc-check
  name: enc check
  description: Find mistakes in encounter files.
  entry: enc check
  language: rust
  files: \.enc$
  types: [text]

- id: enc-fmt
  name: enc fmt
  description: Rewrite encounter files in their canonical form.
  entry: enc fmt
  language: rust
  files: \.enc$
  types: [text]
