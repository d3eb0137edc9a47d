-- The words that each grammar knows.
local read = require('texts').read

local M = {}

-- Rules whose words are parts of a number, are only skipped over, or are names, and so have no colour.
local UNCOLOURED = {
  die = true,
  ordinal = true,
  filler = true,
  whose = true,
  the = true,
  this_turn = true,
  of_source = true,
  language = true,
}

local function words_in(literal, into)
  for word in literal:lower():gmatch('%a%a+') do
    into[word] = true
  end
end

local function sorted(set)
  return vim.fn.sort(vim.tbl_keys(set))
end

---@return string[] all every word that the pest grammar spells out
---@return string[] first those that a rule for a whole line can start with
function M.of_pest(path)
  local bodies, rule = {}, nil
  for line in read(path):gsub('//[^\n]*', ''):gmatch('[^\n]+') do
    rule = line:match('^([%w_]+)%s*=') or rule
    bodies[rule or ''] = (bodies[rule or ''] or '') .. line
  end

  local all, first = {}, {}
  local function collect(name, into)
    for literal in assert(bodies[name], 'the pest grammar has no rule ' .. name):gmatch('%^"(.-)"') do
      words_in(literal, into)
    end
  end
  for name in pairs(bodies) do
    if not UNCOLOURED[name] then
      collect(name, all)
    end
  end
  for name in assert(bodies.keyword_line:match('%b()')):gmatch('[%w_]+') do
    collect(name, first)
  end
  for _, name in ipairs({
    'side_name',
    'feature_kind',
    'multiattack',
    'pool',
    'also',
    'words_kind',
    'group_change',
    'heals',
  }) do
    collect(name, first)
  end
  return sorted(all), sorted(first)
end

---@return table<string, true>
function M.of_tree_sitter(folder)
  local known = {}
  for pattern in read(folder .. '/src/grammar.json'):gmatch('"value": "([%a|-]+)",%s*"flags": "i"') do
    words_in(pattern, known)
  end
  for literal in read(folder .. '/src/keywords.h'):gsub('//[^\n]*', ''):gmatch('"([%a ]+)"') do
    words_in(literal, known)
  end
  return known
end

return M
