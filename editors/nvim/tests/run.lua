-- Runs every spec in each Neovim named: nvim -l tests/run.lua NVIM…
-- The plugin must be installed where they will find it. ONLY=words picks tests by name.
local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path
local Editor = require('editor')

local passed, failed = 0, 0

local function run(program, name, body)
  local editor
  local ok, fault = pcall(body, function(start)
    editor = Editor.start(program, start)
    return editor
  end)
  if ok then
    passed = passed + 1
    io.write('ok    ', name, '\n')
  else
    failed = failed + 1
    io.write('FAIL  ', name, '\n', tostring(fault), '\n', editor and editor:screen():gsub('\n~ *', '') or '', '\n')
  end
  io.flush()
  if editor then
    editor:stop()
  end
end

for _, program in ipairs(arg) do
  io.write(vim.fn.systemlist({ program, '--version' })[1], '\n')
  for _, spec in ipairs(vim.fn.glob(here .. '/specs/*.lua', true, true)) do
    dofile(spec)(function(name, body)
      if name:find(vim.env.ONLY or '', 1, true) then
        run(program, name, body)
      end
    end)
  end
end

io.write(('%d passed, %d failed\n'):format(passed, failed))
os.exit((failed == 0 and passed > 0) and 0 or 1)
