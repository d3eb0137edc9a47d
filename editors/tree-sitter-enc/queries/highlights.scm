; Helix reads this file as it is, so the names are those that its themes use.

(comment) @comment
(keyword) @keyword

(title) @markup.heading
(name) @type
(label) @function
(string) @string
(text) @string

(property) @variable.other.member
(term) @constant
(unit) @constant

[
  (number)
  (dice)
  (date)
] @constant.numeric

[
  (times)
  (connective)
  "×"
  "+"
] @operator

(row
  [
    ">"
    "?"
  ] @special)

(bullet) @markup.list

[
  ","
  ";"
  ":"
  "="
] @punctuation.delimiter

[
  "("
  ")"
] @punctuation.bracket
