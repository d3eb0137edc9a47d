local samples = require('samples')

local PLUGIN = vim.fs.normalize(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2)) .. '/../../..')

return function(test)
  test('the plugin also loads from the runtime path', function(start)
    local init = ('vim.opt.runtimepath:append(%q)'):format(PLUGIN)
    local no_packages = { env = { XDG_DATA_HOME = vim.fn.tempname() } }
    local editor = start(vim.tbl_extend('error', samples.file(samples.FORD, init), no_packages))
    editor:see(samples.FORD_RATING)
    editor:expect('vim.b.current_syntax', 'enc')
  end)

  test(':help enc opens the manual', function(start)
    local editor = samples.ford(start)
    editor:type(':help enc<CR>')
    editor:see('There is nothing to set up.')
  end)
end
