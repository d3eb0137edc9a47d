local samples = require('samples')

local function naming(program)
  return ("vim.lsp.config('enc', { cmd = { %q, 'lsp' } })"):format(program)
end

local function without_enc(init)
  return vim.tbl_extend('error', samples.file(samples.FORD, init), { env = { PATH = vim.fn.tempname() } })
end

return function(test)
  test('health names the program and the files being rated', function(start)
    local editor = samples.ford(start)
    editor:type(':checkhealth enc<CR>')
    editor:match('OK enc %d+%.%d+')
    editor:see('OK game.enc is being rated')
    editor:see_no('ERROR')
  end)

  test('a missing program gets a message that says what to do', function(start)
    local editor = start(without_enc())
    editor:see('The program `enc` was not found')
    editor:see('cargo install')
    editor:type('<CR>:checkhealth enc<CR>')
    editor:match('ERROR The program .?enc.? was not found')
  end)

  test('a program that is not on PATH can be named', function(start)
    start(without_enc(naming(vim.fn.exepath('enc')))):see(samples.FORD_RATING)
  end)

  test('health notices some other program', function(start)
    local editor = start({ files = { ['notes.txt'] = '' }, open = 'notes.txt', init = naming('true') })
    editor:type(':checkhealth enc<CR>')
    editor:see('is some other program')
  end)
end
