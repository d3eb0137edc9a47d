local samples = require('samples')

local ENCRYPTED = {
  ['OpenSSL'] = 'Salted__abcdefgh',
  ['Base64'] = 'q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjRWeJA=--q83vEjRW--EjRWeJCr\n',
  ['PGP'] = '-----BEGIN PGP MESSAGE-----\n\nhQEMA\n',
  ['with a NUL'] = 'abc\0def\n',
  ['with control codes'] = '\200\3\150q\17\250\6z\n',
}

return function(test)
  for kind, bytes in vim.spairs(ENCRYPTED) do
    test('an encrypted file is left alone: ' .. kind, function(start)
      local editor = start(samples.file(bytes))
      editor:expect('vim.v.vim_did_enter', 1)
      editor:expect('vim.bo.filetype', '')
      editor:expect('#vim.lsp.get_clients({ _uninitialized = true })', 0)
    end)
  end

  test('a UTF-16 file with CRLF is rated', function(start)
    local text = '\255\254' .. samples.FORD:gsub('\n', '\r\n'):gsub('.', '%0\0')
    start(samples.file(text)):see(samples.FORD_RATING)
  end)

  test('a new file is indented and rated as it is typed', function(start)
    local editor = start({ files = { ['other.txt'] = '' }, open = 'new.enc' })
    editor:expect('vim.bo.filetype', 'enc')
    editor:type('iparty<CR>4x level 1<CR><CR>encounter Den<CR>Wave Serpent: cr 1<CR>wave 2<CR>Wolf<Esc>')
    editor:expect_text('party\n  4x level 1\n\nencounter Den\n  Wave Serpent: cr 1\n  wave 2\n    Wolf\n')
    editor:see('▰▱▱ Low')
  end)

  test('= moves no line, and gcc makes a comment', function(start)
    local editor = start(samples.file('encounter\n    Day Hag: cr 2\nWolf\n'))
    editor:expect('vim.bo.filetype', 'enc')
    editor:type('gg=GGgcc')
    editor:expect_text('encounter\n    Day Hag: cr 2\n# Wolf\n')
  end)
end
