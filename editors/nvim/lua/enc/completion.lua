-- Neovim's own completion replaces only what is before the cursor, which would leave `Bugbear Stalkerbear`.
-- Neovim 0.11 also inserts only the first word of a suggestion.
local M = {}

---The words of a suggestion that Neovim has left out.
---@param label string
---@param before string the line up to the cursor
---@return string
local function missing_words(label, before)
  local word = vim.v.completed_item.word or ''
  return vim.startswith(label, word) and vim.endswith(before, word) and label:sub(#word + 1) or ''
end

---Finishes a suggestion, and removes the rest of the name that it was taken in. The server sends that as its data.
function M.finish()
  local item = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp', 'completion_item')
  local client_id = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp', 'client_id')
  local client = client_id and vim.lsp.get_client_by_id(client_id)
  if not (item and client and client.name == 'enc') then
    return
  end
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local line = vim.api.nvim_get_current_line()
  local rest = vim.tbl_get(item, 'data', 'rest')
  local removed = type(rest) == 'string' and vim.startswith(line:sub(column + 1), rest) and #rest or 0
  local added = missing_words(item.label, line:sub(1, column))
  if removed > 0 or added ~= '' then
    vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + removed, { added })
    vim.api.nvim_win_set_cursor(0, { row, column + #added })
  end
end

return M
