-- Neovim's own completion replaces only what is before the cursor, which would leave `Bugbear Stalkerbear`.
local M = {}

---Removes the rest of the name that a suggestion was taken in. The server sends that as the item's data.
function M.remove_rest_of_name()
  local rest = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp', 'completion_item', 'data', 'rest')
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  if type(rest) == 'string' and vim.startswith(vim.api.nvim_get_current_line():sub(column + 1), rest) then
    vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #rest, {})
  end
end

return M
