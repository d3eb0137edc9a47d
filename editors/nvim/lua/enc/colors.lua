-- The plugin's highlight groups.
local M = {}

-- Each brings its own background, so that it can be read on any status line.
---@type table<string, vim.api.keyset.highlight>
local TIERS = {
  EncTrivial = { bg = '#c4c6cd', ctermbg = 7 },
  EncLow = { bg = '#7fd88f', ctermbg = 10 },
  EncModerate = { bg = '#f2d15c', ctermbg = 11 },
  EncHigh = { bg = '#ff7b72', ctermbg = 9 },
}

function M.define()
  vim.api.nvim_set_hl(0, 'EncHint', { link = 'Comment', default = true })
  -- A camera needs the same contrast under any colour scheme.
  vim.api.nvim_set_hl(0, 'EncCode', { fg = '#ffffff', bg = '#000000', ctermfg = 15, ctermbg = 0, default = true })
  for name, background in pairs(TIERS) do
    local text = { fg = '#14161b', ctermfg = 0, nocombine = true, default = true }
    vim.api.nvim_set_hl(0, name, vim.tbl_extend('error', text, background))
  end
end

return M
