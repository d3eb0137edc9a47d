-- Where a new line starts.
local M = {}

local KEEP = -1

local HEADER = vim.regex([[\c\v^%(]] .. table.concat({
  [[\s*encounter>]],
  [[%(creature|class|odds)>]], -- indented, these start a monster's name
  [[\s*%(party|monsters|enemies|allies|neutrals?|initiative|wave|phase)\s*:?\s*%(#.*)?$]],
  [[\s*%(%(wave|phase)\s*\d|initiative\s+round>)]],
}, '|') .. ')')

-- With a capital, or with anything after its name, `Spell Eater` is a monster.
local NAMED = vim.regex([=[\C\v^%(spell|character|subclass|species|feat|item)\s+[^ \t,;:#][^,;:#]*%(#.*)?$]=])
local TABLE = vim.regex([=[\C\v^table%([ \t:]|$)]=])

---@param number integer
---@return integer
function M.of_line(number)
  -- Indentation can decide what a line means, so `=` must not move one that is written.
  if vim.fn.getline(number):find('%S') then
    return KEEP
  end
  local above = vim.fn.getline(number - 1)
  if not above:find('%S') then
    return 0
  end
  local is_header = HEADER:match_str(above) or NAMED:match_str(above) or TABLE:match_str(above)
  return vim.fn.indent(number - 1) + (is_header and vim.fn.shiftwidth() or 0)
end

return M
