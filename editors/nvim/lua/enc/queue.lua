-- Sends commands one at a time. The server answers each with an edit, and Neovim would drop a second one that was
-- made from the same text, so a quick key press would be lost.
local M = {}

---@alias enc.Waiting { client: vim.lsp.Client, buf: integer, command: lsp.ExecuteCommandParams }

---The first is with the server.
---@type enc.Waiting[]
local waiting = {}

---Without a key press between them, two edits would be one step to undo.
local function close_undo_step()
  vim.cmd('let &l:undolevels = &l:undolevels')
end

local function send_first()
  local first = waiting[1]
  if not first then
    return
  end
  local function go_on()
    if waiting[1] == first then
      table.remove(waiting, 1)
      send_first()
    end
  end
  if not vim.api.nvim_buf_is_loaded(first.buf) then
    return go_on()
  end
  vim.api.nvim_buf_call(first.buf, close_undo_step)
  local sent = first.client:request('workspace/executeCommand', first.command, function(err)
    go_on()
    if err then
      require('enc.messages').show(err.message, vim.log.levels.ERROR)
    end
  end, first.buf)
  if not sent then
    go_on()
  end
end

---@param client vim.lsp.Client
---@param buf integer
---@param command lsp.ExecuteCommandParams
function M.send(client, buf, command)
  -- A server that has stopped will never answer.
  if waiting[1] and not vim.lsp.buf_is_attached(waiting[1].buf, waiting[1].client.id) then
    waiting = {}
  end
  table.insert(waiting, { client = client, buf = buf, command = command })
  if #waiting == 1 then
    send_first()
  end
end

return M
