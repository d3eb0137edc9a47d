-- The colours of the three bars. Each brings its own background, so that it can be read on any status line.
local M = {}

---@type table<string, vim.api.keyset.highlight>
local GROUPS = {
  EncTrivial = { bg = '#c4c6cd', ctermbg = 7 },
  EncLow = { bg = '#7fd88f', ctermbg = 10 },
  EncModerate = { bg = '#f2d15c', ctermbg = 11 },
  EncHigh = { bg = '#ff7b72', ctermbg = 9 },
}

function M.define()
  for name, background in pairs(GROUPS) do
    local text = { fg = '#14161b', ctermfg = 0, nocombine = true, default = true }
    vim.api.nvim_set_hl(0, name, vim.tbl_extend('error', text, background))
  end
end

return M
