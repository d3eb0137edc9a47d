-- Tells encounters from the encrypted files that also end in .enc.
local M = {}

local SAMPLE_LINES = 100
local SAMPLE_BYTES = 4096

local ENCRYPTED_OPENINGS = {
  '^Salted__', -- OpenSSL
  '^U2FsdGVkX1', -- the same, in Base64
  '^%-%-%-%-%-BEGIN ', -- PGP, PEM and age, as text
  '^age%-encryption%.org/',
  '^%$ANSIBLE_VAULT;',
  '^' .. ('[%w+/]'):rep(40), -- bare Base64, as Rails writes: no word is that long
}

---@param text string
---@return boolean
local function is_binary(text)
  -- The server's rule: encrypted bytes are about one tenth control codes, and text has at most a stray one.
  local _, controls = text:gsub('[\1-\8\14-\31\127]', '')
  return text:find('\0', 1, true) ~= nil or (controls > 1 and controls * 50 > #text)
end

---@param buf integer
---@return boolean
function M.is_encrypted(buf)
  local text = table.concat(vim.api.nvim_buf_get_lines(buf, 0, SAMPLE_LINES, false), '\n'):sub(1, SAMPLE_BYTES)
  return is_binary(text)
    or vim.iter(ENCRYPTED_OPENINGS):any(function(opening)
      return text:find(opening) ~= nil
    end)
end

return M
