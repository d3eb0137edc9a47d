-- Holds this grammar against the pest grammar and the real server.
-- From the top of the repository: nvim -l editors/tree-sitter-enc/test/drift/run.lua PARSER.so
local GRAMMAR = 'editors/tree-sitter-enc'
local MOST_SHOWN = 8

package.path = GRAMMAR .. '/test/drift/?.lua;' .. package.path
local marks, texts, vocabulary = require('marks'), require('texts'), require('vocabulary')

assert(vim.treesitter.language.add('enc', { path = arg[1] }))
local query = vim.treesitter.query.parse('enc', texts.read(GRAMMAR .. '/queries/highlights.scm'))
local server = marks.start_server()

local passed, failed = 0, 0

---@param faults string[]
local function report(name, faults)
  if #faults == 0 then
    passed = passed + 1
  else
    failed = failed + 1
    io.write(
      ('FAIL  %s (%d)\n  %s\n'):format(name, #faults, table.concat(faults, '\n  ', 1, math.min(#faults, MOST_SHOWN)))
    )
  end
end

local function first_error(node)
  for child in node:iter_children() do
    if child:has_error() then
      return first_error(child)
    end
  end
  return node
end

local function show(marked)
  return marked and vim.inspect(marked, { newline = ' ', indent = '' }) or 'nothing'
end

---@param sample enc.Text
local function compare(sample)
  local text, lines, faults = sample.text, vim.split(sample.text, '\r?\n'), {}
  local root = vim.treesitter.get_string_parser(text, 'enc'):parse()[1]:root()
  if root:has_error() then
    local row = first_error(root):start()
    table.insert(faults, ('line %d does not parse: %s'):format(row + 1, lines[row + 1]))
  end
  local ours, theirs = marks.of_tree_sitter(root, query, text, lines), marks.of_server(server, text, lines)
  for number, line in ipairs(lines) do
    if not vim.deep_equal(ours[number], theirs[number]) then
      local place = ('line %d, %q after %q'):format(number, line, lines[number - 1] or '')
      table.insert(
        faults,
        ('%s: tree-sitter marks %s, the server %s'):format(place, show(ours[number]), show(theirs[number]))
      )
    end
  end
  report(sample.name, faults)
end

local words, first_words = vocabulary.of_pest('grammar/enc.pest')
assert(vim.list_contains(first_words, 'encounter'), 'no keywords were found in the pest grammar')

-- These are not found there, since they are two words or must be in lower case.
vim.list_extend(first_words, { 'short rest', 'carry over', 'character', 'item', 'Item', 'Table' })

local known = vocabulary.of_tree_sitter(GRAMMAR)
report(
  'words of grammar/enc.pest that grammar.js lacks',
  vim.tbl_filter(function(word)
    return not known[word]
  end, words)
)

for _, samples in ipairs({
  texts.files('examples'),
  texts.files('src/bestiary/data'),
  texts.files(GRAMMAR .. '/test'),
  vim.tbl_map(texts.with_crlf, texts.files(GRAMMAR .. '/test')),
  texts.fences('examples/**/*.md'),
  texts.fences('README.md'),
  texts.fences('docs/**/*.md'),
  vim.tbl_map(texts.probes, first_words),
}) do
  vim.iter(samples):each(compare)
end

server:stop()
io.write(('%d passed, %d failed\n'):format(passed, failed))
os.exit(failed == 0 and 0 or 1)
