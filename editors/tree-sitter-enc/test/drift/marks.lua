-- What each side colours as a comment, or as a keyword at the start of a line.
local M = {}

local TIMEOUT_MS = 60000

---@alias enc.Marks table<integer, table<string, string>> by line from 1, then by kind: the marked text

---@param marks enc.Marks
local function add(marks, lines, kind, row, from, to)
  local line = lines[row + 1]
  local before = line:sub(1, from):gsub('^%s*%d+[.)]%s', '')
  if kind == 'comment' or (kind == 'keyword' and not before:find('%w')) then
    marks[row + 1] = marks[row + 1] or {}
    local text = line:sub(from + 1, to)
    marks[row + 1][kind] = kind == 'keyword' and text:match('%a+') or vim.trim(text)
  end
end

---@return enc.Marks
function M.of_tree_sitter(root, query, text, lines)
  local marks = {}
  for capture, node in query:iter_captures(root, text) do
    local row, from, _, to = node:range()
    add(marks, lines, query.captures[capture], row, from, to)
  end
  return marks
end

---@return vim.lsp.Client
function M.start_server()
  local id = assert(vim.lsp.start({ name = 'enc', cmd = { 'enc', 'lsp' } }, { attach = false }))
  local client = assert(vim.lsp.get_client_by_id(id))
  assert(
    vim.wait(TIMEOUT_MS, function()
      return client.initialized == true
    end),
    'the server did not start'
  )
  client.handlers['textDocument/publishDiagnostics'] = function() end
  return client
end

---@param client vim.lsp.Client
---@return enc.Marks
function M.of_server(client, text, lines)
  local legend = assert(client.server_capabilities.semanticTokensProvider, 'the server has no semantic tokens').legend
  local document = { uri = vim.uri_from_fname(vim.fn.tempname() .. '.enc') }
  client:notify('textDocument/didOpen', {
    textDocument = { uri = document.uri, languageId = 'enc', version = 1, text = text },
  })
  local answer =
    assert(client:request_sync('textDocument/semanticTokens/full', { textDocument = document }, TIMEOUT_MS))
  client:notify('textDocument/didClose', { textDocument = document })

  local data = assert(answer.result, vim.inspect(answer.err)).data
  local marks, row, column = {}, 0, 0
  local function byte(at)
    return vim.str_byteindex(lines[row + 1], client.offset_encoding, at)
  end
  for i = 1, #data, 5 do
    row, column = row + data[i], (data[i] == 0 and column or 0) + data[i + 1]
    add(marks, lines, legend.tokenTypes[data[i + 3] + 1], row, byte(column), byte(column + data[i + 2]))
  end
  return marks
end

return M
