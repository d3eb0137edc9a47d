-- The texts on which tree-sitter and the server must agree.
local M = {}

---@alias enc.Text { name: string, text: string }

function M.read(path)
  local file = assert(io.open(path, 'rb'))
  local text = file:read('*a')
  file:close()
  return text
end

local function found(pattern)
  return vim.fn.glob(pattern, true, true)
end

---@return enc.Text[]
function M.files(folder)
  local paths = found(folder .. '/**/*.enc')
  assert(#paths > 0, 'there is no .enc file in ' .. folder)
  return vim.tbl_map(function(path)
    return { name = path, text = M.read(path) }
  end, paths)
end

---Every ```enc fence in the Markdown files that match, without the margin of a list or a callout.
---@return enc.Text[]
function M.fences(pattern)
  local texts = {}
  for _, path in ipairs(found(pattern)) do
    local margin
    for number, line in ipairs(vim.split(M.read(path), '\r?\n')) do
      if not margin then
        margin = line:match('^([%s>]*)```+enc%f[%W]')
        texts[#texts + 1] = margin and { name = ('%s:%d'):format(path, number), text = '' }
      elseif line:find('^[%s>]*```') then
        margin = nil
      else
        texts[#texts].text = texts[#texts].text .. line:sub(#margin + 1) .. '\n'
      end
    end
  end
  assert(#texts > 0, 'there is no enc fence in ' .. pattern)
  return texts
end

-- stylua: ignore
local ENDINGS = {
  '', ':', ' = 2', '2', 's', 's: 2 orcs', ' 2', ' 2: round 3', ' two', ' Serpent', ' Serpent: cr 2', ' Hag, like Ogre',
  ': Pit, xp 50', '-born', "'s Bane", ' hard', ' xp', ' budget', ' round 2', ' March 14, 2026', ' 4x level 3',
  ' Guest: level 3', ': fail 5+', ' #2', ' # why', ' 8: Aria', ' uses 3',
  ' on Mar. 14', ' of the Year 3', ' -50 xp', ' surprised', ' Loot: d8', ' from The ford',
}

-- What comes before the line, and its indentation.
local PLACES = {
  { 'encounter\n', '' },
  { 'encounter\n', '  ' },
  { 'encounter\n', '- ' },
  { 'encounter\n  initiative\n', '    ' },
  { 'encounter\nparty\n', '  ' },
  { 'encounter\ncreature Hag\n', '  ' },
  { 'encounter\nspell Bog Bolt\n', '  ' },
  { 'encounter\nodds\n', '  ' },
}

---A word at the start of every sort of line, in every sort of place.
---@return enc.Text
function M.probes(word)
  local lines = {}
  for _, place in ipairs(PLACES) do
    for _, ending in ipairs(ENDINGS) do
      table.insert(lines, place[1] .. place[2] .. word .. ending .. '\n')
    end
  end
  return { name = ('lines that start with `%s`'):format(word), text = table.concat(lines) }
end

---The same text as Windows saves it, and with nothing after its last line.
---@param sample enc.Text
---@return enc.Text
function M.with_crlf(sample)
  return { name = sample.name .. ' with CRLF', text = (sample.text:gsub('\n$', ''):gsub('\n', '\r\n')) }
end

return M
