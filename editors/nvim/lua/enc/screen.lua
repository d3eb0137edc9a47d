-- The players' screen, which the server runs from the text as it is typed.
local messages = require('enc.messages')

local M = {}

---By the word after `:Enc screen`.
M.AUDIENCES = { [''] = 'computer', network = 'network', stop = 'nobody' }

---@param shared { url: string, qr: string }
local function show_code(shared)
  local lines = vim.split(shared.qr, '\n')
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].bufhidden, vim.bo[buf].modifiable = 'wipe', false
  local win = vim.api.nvim_open_win(buf, true, {
    relative = 'editor',
    row = 0,
    col = 0,
    width = vim.fn.strdisplaywidth(lines[1]),
    height = #lines,
    style = 'minimal',
    border = 'rounded',
    title = shared.url,
    footer = 'q closes this',
  })
  vim.wo[win].winhighlight = 'NormalFloat:EncCode'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buf })
end

---@param client vim.lsp.Client
---@param audience string
function M.show(client, audience)
  local params = { uri = vim.uri_from_bufnr(0), line = vim.fn.line('.') - 1, audience = audience }
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('enc/screen', params, function(err, answer)
    local address = require('enc.server').without_nulls(answer)
    if err then
      messages.show(err.message, vim.log.levels.ERROR)
    elseif not address then
      messages.show("The players' screen is stopped.", vim.log.levels.INFO)
    elseif address.shared then
      show_code(address.shared)
    else
      local why = audience == 'network' and ' This computer is on no network.' or ''
      messages.show(("The players' screen is at %s%s"):format(address.url, why), vim.log.levels.INFO)
    end
  end, 0)
end

return M
