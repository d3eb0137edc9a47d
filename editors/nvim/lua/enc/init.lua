-- What a status line can call. See :help enc-status.
local status = require('enc.status')

local M = {}

local GROUPS = { 'EncTrivial', 'EncLow', 'EncModerate', 'EncHigh' }

---The difficulty of the encounter at the cursor, or '' if there is none.
---@return string
function M.status()
  local rating = status.at_cursor()
  return rating and rating.label or ''
end

---The highlight group that goes with `status()`.
---@return string?
function M.status_group()
  local rating = status.at_cursor()
  return rating and GROUPS[rating.bars + 1]
end

---`status()` in its colour, for `%{%…%}` in 'statusline' or 'winbar'.
---@return string
function M.statusline()
  local group = M.status_group()
  return group and ('%%#%s# %s %%*'):format(group, (M.status():gsub('%%', '%%%%'))) or ''
end

return M
