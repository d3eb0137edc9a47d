local samples = require('samples')

local INIT = [[vim.o.statusline = "[%{%v:lua.require'enc'.statusline()%}]"]]
local GROUP = "require('enc').status_group()"

return function(test)
  test('the status line follows the cursor and the text, in colour', function(start)
    local editor = samples.ford(start, INIT)
    editor:see('\n[]')
    editor:type('G')
    editor:see('[ ' .. samples.FORD_RATING .. ' ]')
    editor:expect("require('enc').status()", samples.FORD_RATING)
    editor:expect(GROUP, 'EncModerate')
    editor:type('oOgre')
    editor:see('[ ▰▰▰ High')
    editor:expect(GROUP, 'EncHigh')
    editor:type('<Esc>dk')
    editor:see('[ ▰▱▱ Low')
    editor:expect(GROUP, 'EncLow')
    editor:type('dd')
    editor:see('[ ▱▱▱ Trivial')
    editor:expect(GROUP, 'EncTrivial')
    editor:type('gg')
    editor:see('\n[]')
  end)

  test('each window has its own status', function(start)
    local editor = start(samples.file(samples.FORD .. 'encounter Later\n  Wolf\n', INIT))
    editor:see(samples.FORD_RATING)
    editor:type('6G:split<CR>G')
    editor:match('%[ ▱▱▱ Trivial.*%[ ▰▰▱ Moderate')
  end)

  test('the status follows a change of setting', function(start)
    local editor = samples.ford(start, INIT)
    editor:type('G')
    editor:see('[ ▰▰▱ Moderate')
    editor:get([[vim.lsp.get_clients()[1]:notify('workspace/didChangeConfiguration', {
      settings = { enc = { edition = '2014' } },
    })]])
    editor:see('[ ▰▰▰ Deadly')
  end)

  test('drawing the status again asks the server nothing', function(start)
    local count = [[
      vim.g.asked = 0
      vim.api.nvim_create_autocmd('LspRequest', { callback = function(event)
        local request = event.data.request
        vim.g.asked = vim.g.asked + (request.method == 'enc/status' and request.type == 'pending' and 1 or 0)
      end })
    ]]
    local editor = samples.ford(start, count .. INIT)
    editor:type('G')
    editor:see('[ ▰▰▱ Moderate')
    local before = editor:get('vim.g.asked')
    assert(before > 0, 'no request was counted')
    editor:type(':for _ in range(20) | redrawstatus! | sleep 1m | endfor | echo "dra" .. "wn"<CR>')
    editor:see('drawn')
    editor:expect('vim.g.asked', before)
  end)

  test('the colours outlast a change of colour scheme', function(start)
    local editor = samples.ford(start)
    editor:type(':colorscheme blue<CR>')
    editor:expect('vim.g.colors_name', 'blue')
    editor:expect("vim.api.nvim_get_hl(0, { name = 'EncHigh' }).bg", 0xff7b72)
  end)
end
